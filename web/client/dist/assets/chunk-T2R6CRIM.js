var e={"lower-48":99.1,limited:97,"forty-thieves":56.1,lucas:100,"forty-and-eight":90.6};export{e as a};
