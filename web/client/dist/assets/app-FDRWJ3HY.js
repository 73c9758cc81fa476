import"./chunk-XRJITWGW.js";
