// Binds the addon's functions. A binding states the signature that it expects, in the notation of PyTorch's schemas:
//
//   const scale = entry("scale", "Tensor! output, Tensor input, Tensor? bias, float factor");
//
// `!` marks a tensor that is written, and `?` one that may be null. That text gives the binding its TypeScript type, and
// it is compared with the addon's own signature when the module loads.
import type { DType } from "../../protocol/dtype.ts";
import type { Operand } from "../../protocol/view.ts";
import type { Sizes } from "../layout/shape.ts";
import type { Tensor } from "../tensor.ts";
import type { Scalar } from "../types/scalar.ts";
import { addon, mismatch, type NativeFunction } from "./addon.ts";
import { call, quietCall } from "./call.ts";

/** A typed array that stands for a contiguous tensor. A call can carry one. */
export class HostArray {
  constructor(
    readonly array: ArrayBufferView,
    readonly dtype: DType = "uint8",
    readonly sizes: Sizes = [array.byteLength],
  ) {}
}

/** What each type in a signature is in TypeScript. A scalar stands for a 0-d tensor. */
interface Types {
  Tensor: Tensor | HostArray | Scalar;
  "Tensor?": Types["Tensor"] | null | undefined;
  "Tensor!": Tensor | HostArray;
  "Tensor!?": Types["Tensor!"] | null | undefined;
  int: number;
  float: number;
  bool: boolean;
  uint64: bigint;
  ScalarType: DType;
  "int[]": readonly number[];
  "float[]": readonly number[];
  Operand: Operand;
}

type TypeOf<Parameter> = Parameter extends `${" " | "\n"}${infer Rest}`
  ? TypeOf<Rest>
  : Parameter extends `${infer Type extends keyof Types} ${string}`
    ? Types[Type]
    : never;

type ArgumentsOf<Signature> = Signature extends `${infer First},${infer Rest}`
  ? [TypeOf<First>, ...ArgumentsOf<Rest>]
  : [TypeOf<Signature>];

/** The function itself, for a hot path that writes the words by hand. It throws unless it has that signature. */
export function withSignature<Result>(
  native: NativeFunction<Result>,
  signature: string,
): NativeFunction<Result> {
  const expected = signature.replace(/\s+/g, " ");
  if (native.signature === expected) return native;
  throw mismatch(`${native.name}(${native.signature})`, `${native.name}(${expected})`);
}

export function bindNative<Result, const Signature extends string>(
  native: NativeFunction<Result>,
  signature: Signature,
): (...values: ArgumentsOf<Signature>) => Result {
  withSignature(native, signature);
  const isTensor = signature.split(",").map((parameter) => parameter.includes("Tensor"));
  const takesTensors = isTensor.includes(true);
  return (...values: unknown[]) => {
    const request = takesTensors ? call() : quietCall();
    for (let place = 0; place < isTensor.length; place++) {
      const value = values[place] as Types[keyof Types];
      if (value == null) request.absent();
      else if (isTensor[place]) {
        if (typeof value === "object" && "memory" in value) request.tensor(value);
        else if (value instanceof HostArray) request.array(value.array, value.dtype, value.sizes);
        else request.scalar(value as Scalar);
      } else if (typeof value === "string") request.dtype(value);
      else if (typeof value === "bigint") request.bits(value);
      else if (typeof value !== "object") request.number(Number(value));
      else if ("storageId" in value) request.operand(value);
      else request.numbers(value as Types["int[]"]);
    }
    return request.run(native);
  };
}

/** An entry for `call().….run()`. That saves 50 to 100 ns, so it is only for calls where a measurement shows that. */
export function rawEntry(name: string, signature: string): NativeFunction<void> {
  if (!(name in addon.routines)) throw mismatch(`no ${name}`, `${name}(${signature})`);
  return withSignature(addon.routines[name], signature);
}

/** Binds a kernel that is declared with native/loops/entry.h, which checks its tensors' devices and element types. */
export function entry<const Signature extends string>(
  name: string,
  signature: Signature,
): (...values: ArgumentsOf<Signature>) => void {
  return bindNative(rawEntry(name, signature), signature);
}
