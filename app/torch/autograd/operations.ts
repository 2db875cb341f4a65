// The operations under `torch.autograd`.
export { gradcheck } from "./gradcheck.ts";
export { backward, grad } from "./passes.ts";
