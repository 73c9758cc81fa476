import{J as t,a as o}from"./chunk-34DIIZ56.js";function c({sections:i}){return t(o,{children:i.map(([e,n])=>t("section",{children:[t("h3",{children:e}),t("p",{children:n})]},e))})}export{c as a};
