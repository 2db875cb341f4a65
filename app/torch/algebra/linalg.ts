// The operations under `torch.linalg`.
export { matmul } from "./products.ts";
