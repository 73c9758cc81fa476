import"./chunk-BVBHIQGF.js";
