import"./chunk-XYPGDR3D.js";
