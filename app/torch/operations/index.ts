// Every declared operation. A family's file exports its operations and nothing else.
export * from "../algebra/functions.ts";
export * from "./arithmetic.ts";
export * from "./bitwise.ts";
export * from "./comparison.ts";
export * from "./conversion.ts";
export * from "./creation.ts";
export * from "./exponential.ts";
export * from "./extremes.ts";
export * from "./random.ts";
export * from "./reshaping.ts";
export * from "./sequences.ts";
export * from "./sums.ts";
export * from "./views.ts";
