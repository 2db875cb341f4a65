// The operations under `torch.nn.functional`.
export * from "./functional/attention.ts";
export * from "./functional/class-losses.ts";
export * from "./functional/convolution.ts";
export * from "./functional/directions.ts";
export * from "./functional/dropout.ts";
export * from "./functional/embedding.ts";
export * from "./functional/gates.ts";
export * from "./functional/interpolation.ts";
export * from "./functional/linear.ts";
export * from "./functional/normalization.ts";
export * from "./functional/padding.ts";
export * from "./functional/pooling.ts";
export * from "./functional/probability-losses.ts";
export * from "./functional/rectifiers.ts";
export * from "./functional/regression-losses.ts";
export * from "./functional/softmax.ts";
