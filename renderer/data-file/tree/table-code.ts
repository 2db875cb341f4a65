// The code that gives a table's figures in a notebook.
import type { DataFile, Member } from "../../../app/protocol/data-file.ts";
import { literal } from "../../../app/protocol/plain-text.ts";
import { loadCodeOf } from "../../state/data-tab.ts";

/** It goes piece by piece, so that a tensor larger than memory is never converted whole. */
const FIGURES = `const figuresOf = ([name, tensor]) => {
  const pieces = tensor.reshape(-1).split(2 ** 22);
  const real = (x) => (x.dtype.startsWith("complex") ? x.to("complex128").abs() : x);
  const finite = (x) => x.maskedSelect(x.isfinite());
  const total = (of) => pieces.reduce((sum, piece) => sum + of(real(piece)).sum().item(), 0);
  const count = total((x) => x.isfinite());
  const mean = total((x) => finite(x).double()) / count;
  const ends = pieces.flatMap((piece) => {
    const x = finite(real(piece));
    return x.numel() > 0 ? [x.min(), x.max()] : [];
  });
  return {
    name,
    shape: [...tensor.shape],
    elements: tensor.numel(),
    nan: total((x) => x.isnan()),
    positiveInfinite: total((x) => x.eq(Infinity)),
    negativeInfinite: total((x) => x.eq(-Infinity)),
    min: count > 0 ? torch.stack(ends).min().item() : NaN,
    max: count > 0 ? torch.stack(ends).max().item() : NaN,
    mean,
    std: count > 1 ? Math.sqrt(total((x) => (finite(x).double() - mean).square()) / (count - 1)) : NaN,
    zeros: total((x) => x.eq(0)),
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
