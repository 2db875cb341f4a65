// The conformance cases that a GPU has kernels for, as values of ONLY. The rest of the linalg family needs LAPACK.
export const SUPPORTED_CASES = [
  "pointwise",
  "reduce",
  "nn",
  "sort,shape,index",
  "create,blas,linalg.cross,linalg.vectorNorm",
];
