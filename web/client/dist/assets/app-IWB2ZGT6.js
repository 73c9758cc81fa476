import"./chunk-RMTJCAP7.js";
