// The code that gives a table's figures in a notebook.
import type { DataFile, Member } from "../../../app/protocol/data-file.ts";
import { literal } from "../../../app/protocol/plain-text.ts";
import { loadCodeOf } from "../../state/data-tab.ts";

/** Each line is one fused pass, so no tensor is copied. */
const FIGURES = `const figuresOf = ([name, tensor]) => {
  const x = tensor.isComplex() ? tensor.abs() : tensor;
  const finite = x.isfinite().sum().item();
  const mean = x.double().nanToNum(0, 0, 0).sum().item() / finite;
  const squares = (x.double() - mean).nanToNum(0, 0, 0).square().sum().item();
  const extreme = (end, other) =>
    finite === 0 ? NaN : (x.isFloatingPoint() ? x.nanToNum(other, other, other)[end]() : x[end]()).item();
  return {
    name,
    shape: [...x.shape],
    elements: x.numel(),
    nan: x.isnan().sum().item(),
    positiveInfinite: x.eq(Infinity).sum().item(),
    negativeInfinite: x.eq(-Infinity).sum().item(),
    min: extreme("min", Infinity),
    max: extreme("max", -Infinity),
    mean,
    std: finite > 1 ? Math.sqrt(squares / (finite - 1)) : NaN,
    zeros: x.eq(0).sum().item(),
  };
};`;

/** A row for each of the tensors among `members`, in their order. */
export function tableCode(file: Pick<DataFile, "path">, members: readonly Member[]): string {
  // An accessor in parentheses names data that `torch.load` skips.
  const tensors = members.filter(({ view, accessor }) => view && !accessor.startsWith("("));
  const lines = tensors.map(({ name, accessor }) => `  [${literal(name)}, file${accessor}],`);
  return [
    `const file = ${loadCodeOf(file)};`,
    FIGURES,
    "const table = [",
    ...lines,
    "].map(figuresOf);",
    "table",
  ].join("\n");
}
