// The operations under `torch.linalg`.
export * from "./linalg/cholesky.ts";
export * from "./linalg/cross.ts";
export * from "./linalg/determinants.ts";
export * from "./linalg/eigenvalues.ts";
export * from "./linalg/least-squares.ts";
export * from "./linalg/lu.ts";
export * from "./linalg/norms.ts";
export * from "./linalg/qr.ts";
export * from "./linalg/rank.ts";
export * from "./linalg/singular-values.ts";
export * from "./linalg/solving.ts";
export { matmul } from "./products.ts";
