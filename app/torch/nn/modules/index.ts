// The classes and functions of modules under `torch.nn`.
export * from "./activations.ts";
export * from "./attention.ts";
export { Module, ModuleDict, ModuleList, Sequential } from "./containers.ts";
export * from "./convolution.ts";
export * from "./dropout.ts";
export * from "./embedding.ts";
export * from "./linear.ts";
export * from "./losses.ts";
export * from "./normalization.ts";
export { ParameterList } from "./parameter-list.ts";
export { Parameter } from "./parameter.ts";
export * from "./pooling.ts";
export { recordActivations } from "./recording.ts";
export * from "./transformer.ts";
export * from "./upsampling.ts";
