import"./chunk-TKLHDEXJ.js";
