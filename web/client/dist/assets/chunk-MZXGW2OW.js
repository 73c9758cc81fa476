import{J as e}from"./chunk-34DIIZ56.js";function n({attempt:a,won:s,class:t}){return e("a",{class:t,href:`/challenges/from/${a}`,children:s?"Beat my time":"Challenge"})}export{n as a};
