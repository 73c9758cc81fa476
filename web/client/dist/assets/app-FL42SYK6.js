import"./chunk-34DIIZ56.js";
