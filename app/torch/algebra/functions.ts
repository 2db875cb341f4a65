// The linear algebra that is called as `torch.NAME` or as a method.
export * from "./added-products.ts";
export * from "./cholesky-factors.ts";
export * from "./contractions.ts";
export * from "./convolution.ts";
export * from "./distances.ts";
export * from "./products.ts";
export * from "./reflectors.ts";
export * from "./spellings.ts";
