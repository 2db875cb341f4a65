// What the package exports. What is here is kept in every later release.
export { torch } from "../torch/index.ts";
