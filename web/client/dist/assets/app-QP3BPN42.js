import"./chunk-DSLOXSWS.js";
