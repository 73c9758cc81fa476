import"./chunk-KRLXWKH3.js";
