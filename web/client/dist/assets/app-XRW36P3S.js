import"./chunk-TYYBJJ3B.js";
