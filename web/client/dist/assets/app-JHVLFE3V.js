import"./chunk-EH4SG2PO.js";
