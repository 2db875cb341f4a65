// The operations under `torch.nn.functional`.
export * from "./functional/convolution.ts";
export * from "./functional/linear.ts";
export * from "./functional/padding.ts";
export * from "./functional/pooling.ts";
