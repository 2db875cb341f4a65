// The linear algebra that is called as `torch.NAME` or as a method.
export * from "./added-products.ts";
export * from "./contractions.ts";
export * from "./convolution.ts";
export * from "./products.ts";
