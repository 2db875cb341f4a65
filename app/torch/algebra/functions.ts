// The linear algebra that is called as `torch.NAME` or as a method.
export * from "./products.ts";
