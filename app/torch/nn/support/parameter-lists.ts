import { Tensor, describe } from "../tensor.ts";

/** The items of any iterable. A tensor is one too, but of its rows, so it is refused. */
export function listOf(name: string, given: unknown): unknown[] {
  if (given instanceof Tensor || typeof given !== "object" || given === null || !(Symbol.iterator in given))
    throw new TypeError(
      `expected ${name} to be a list of tensors, such as model.parameters(), but got ${describe(given)}`,
    );
  return [...(given as Iterable<unknown>)];
}

/** One tensor, or any iterable of tensors or of `[name, tensor]` pairs. */
export function tensorsOf(name: string, given: unknown): Tensor[] {
  if (given instanceof Tensor) return [given];
  return listOf(name, given).map((item) => {
    const tensor: unknown =
      Array.isArray(item) && item.length === 2 && typeof item[0] === "string" ? item[1] : item;
    if (tensor instanceof Tensor) return tensor;
    throw new TypeError(`expected ${name} to hold only tensors, but got ${describe(item)}`);
  });
}
