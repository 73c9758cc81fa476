import"./chunk-N3EUR3DI.js";
