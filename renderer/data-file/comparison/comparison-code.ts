// The code that gives the figures of a comparison's table.
import type { Pair } from "../../../app/protocol/checkpoint-comparison.ts";
import { byPlace } from "../../../app/protocol/comparison-totals.ts";
import type { Member } from "../../../app/protocol/data-file.ts";
import { isComplex } from "../../../app/protocol/dtype.ts";
import { isWeight } from "../../../app/protocol/matching/wrappers.ts";
import { overlapSlice } from "../../../app/protocol/overlap.ts";
import { literal } from "../../../app/protocol/plain-text.ts";
import type { Tolerance } from "../../../app/protocol/scans.ts";
import { counted } from "../../../app/text/numbers.ts";
import { loadCodeOf } from "../../state/data-tab.ts";
import type { ComparedFiles } from "../member-inspector.tsx";

/** The two tensors as they are compared, from `fileA` and `fileB`. Undefined if no plain code gives them. */
export function comparedCode({ a, b, operand, match }: Pair): string[] | undefined {
  if (!a?.view || !b?.view || !operand || (match?.how && match.how !== "tied" && match.how !== "stacked"))
    return undefined;
  if ([a, b].some(({ accessor }) => accessor.startsWith("("))) return undefined;
  return [a, b].map(({ accessor, view }, side) => {
    // A GGUF drops dimensions of size 1.
    const reshape = match && view.shape.includes(1) ? `.reshape(${view.shape.join(", ")})` : "";
    return `file${"AB"[side]}${accessor}${reshape}${overlapSlice(view.shape, operand.shape)}`;
  });
}

const HELPERS = `const finite = (x: Tensor) => x.nanToNum(0, 0, 0);
const rows = [];
function compare(name: string, first: Tensor, second: Tensor) {
  const a = first.double(), b = second.double();
  // NaN equals NaN, and is infinitely far from any number.
  const gap = (a - b).abs().nanToNum(Infinity, Infinity).maskedFill(torch.isclose(a, b, 0, 0, true), 0);
  const [distance, normA, normB, dot, largest, outside] = [
    gap.norm(), finite(a).norm(), finite(b).norm(), (finite(a) .* finite(b)).sum(),
    gap.numel() > 0 ? gap.max() : 0, torch.isclose(a, b, rtol, atol, true).logicalNot().sum(),
  ].map(Number);
  rows.push({ name, isFloat: first.dtype.includes("float"), distance, normA, normB, dot, largest, outside });
}
function totalOf(name: string, all: typeof rows) {
  const parts = all.some((row) => row.isFloat) ? all.filter((row) => row.isFloat) : all;
  const [distance, normA, normB] = ["distance", "normA", "normB"].map((key) =>
    parts.reduce((sum, row) => Math.hypot(sum, row[key]), 0));
  return {
    name,
    relative: distance && distance / normA,
    cosine: distance < Infinity ? parts.reduce((sum, row) => sum + row.dot, 0) / (normA * normB) : NaN,
    largest: parts.reduce((most, row) => Math.max(most, row.largest), 0),
    outside: all.reduce((sum, row) => sum + row.outside, 0),
  };
}`;

interface Layer {
  /** Of the layers that have these lines. None for lines outside the layers. */
  readonly numbers: string[];
  readonly lines: string[];
}

/** Layers that are alike, one after another, become a loop. */
function callsOf(pairs: readonly Pair[]): string[] {
  const layers: Layer[] = [];
  for (const pair of pairs) {
    const line = `compare(${literal(pair.name)}, ${comparedCode(pair)!.join(", ")});`;
    const [found, word, number] = /(\w+)\.(0|[1-9]\d{0,8})\./.exec(pair.name) ?? [];
    if (layers.length === 0 || layers.at(-1)!.numbers[0] !== number)
      layers.push({ numbers: found ? [number] : [], lines: [] });
    // Only a string can hold a number between two dots.
    layers.at(-1)!.lines.push(found ? line.replaceAll(found, `${word}." + n + ".`) : line);
  }
  const loops: Layer[] = [];
  for (const layer of layers) {
    if (loops.at(-1)?.lines.join() === layer.lines.join()) loops.at(-1)!.numbers.push(...layer.numbers);
    else loops.push(layer);
  }
  return loops.flatMap(({ numbers, lines }) =>
    numbers.length > 0
      ? [`for (const n of [${numbers.join(", ")}]) {`, ...lines.map((line) => `  ${line}`), "}"]
      : lines,
  );
}

interface TableSettings {
  readonly tolerance: Tolerance;
  readonly isRanked: boolean;
  /** With these, the table has a row for each group instead of each tensor. */
  readonly groups: readonly string[];
}

const isReal = (member: Member | undefined): boolean => !!member?.view && !isComplex(member.view.dtype);

export function comparisonCode(
  { fileA, fileB }: ComparedFiles,
  rows: readonly Pair[],
  { tolerance, isRanked, groups }: TableSettings,
): string {
  const compared = byPlace(rows).filter(({ a, b, operand }) => operand && a && isWeight(a) && b?.view);
  const written = compared.filter((pair) => isReal(pair.a) && isReal(pair.b) && comparedCode(pair));
  const leftOut = compared.length - written.length;
  const table =
    groups.length > 0
      ? `[${groups.map(literal).join(", ")}]\n  .map((name) => totalOf(name, rows.filter((row) => row.name.startsWith(name + "."))))`
      : `rows.map((row) => totalOf(row.name, [row]))${isRanked ? ".sort((x, y) => y.relative - x.relative || 0)" : ""}`;
  return [
    `const fileA = ${loadCodeOf(fileA)};`,
    `const fileB = ${loadCodeOf(fileB)};`,
    `const atol = ${tolerance.absolute}, rtol = ${tolerance.relative};`,
    HELPERS,
    ...(leftOut > 0
      ? [`// This leaves out ${counted(leftOut, "pair")}: complex ones, and those that a converter changed.`]
      : []),
    ...callsOf(written),
    `const table = ${table};`,
    `const total = totalOf("(all)", rows);`,
    "console.table([...table, total]);",
  ].join("\n");
}
