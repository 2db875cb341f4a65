// The operations under `torch.nn.functional`.
export * from "./functional/linear.ts";
