// The code that gives the figures of a comparison's table.
import type { Pair } from "../../../app/protocol/checkpoint-comparison.ts";
import { byPlace, isMeasured, isTensorPair } from "../../../app/protocol/comparison-totals.ts";
import { overlapSlice } from "../../../app/protocol/overlap.ts";
import { literal } from "../../../app/protocol/plain-text.ts";
import type { Tolerance } from "../../../app/protocol/scans.ts";
import { counted } from "../../../app/text/numbers.ts";
import { enclosed } from "../../documents/enclosed-code.ts";
import { DIFFERENCE_CODE } from "../../documents/figures-code.ts";
import { unusedName } from "../../documents/unused-name.ts";
import { loadCodeOf } from "../../state/data-tab.ts";
import type { ComparedFiles } from "../member-inspector.tsx";
import type { Sort } from "../table/row-table.tsx";
import { RANKINGS } from "./ranking.ts";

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

/** The lines that load both files, and declare what compares their tensors. */
export const preludeOf = ({ fileA, fileB }: ComparedFiles, { absolute, relative }: Tolerance): string =>
  [
    `const fileA = ${loadCodeOf(fileA)};`,
    `const fileB = ${loadCodeOf(fileB)};`,
    `const atol = ${absolute}, rtol = ${relative};`,
    DIFFERENCE_CODE,
  ].join("\n");

const TOTALS = `const rows = [];
// Integers and counters are left out of a total's distances, unless it has nothing else.
function add(name, a, b, isMeasured = true) {
  rows.push({ name, isMeasured, dtype: a.dtype, elements: a.numel(), sums: compare(a, b, atol, rtol) });
}
function totalOf(name, all) {
  const measured = all.some((row) => row.isMeasured) ? all.filter((row) => row.isMeasured) : all;
  const [figures, { outside }] = [measured, all].map((some) => differenceOf(some.flatMap((row) => row.sums)));
  return { name, ...figures, outside };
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
    const line = `add(${literal(pair.name)}, ${comparedCode(pair)!.join(", ")}${isMeasured(pair.a!) ? "" : ", false"});`;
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
  /** Without one, the rows are in the file's order. */
  readonly sort: Sort | undefined;
  /** With these, the table has a row for each group instead of each tensor. */
  readonly groups: readonly string[];
}

function tableCode({ sort, groups }: TableSettings): string {
  if (groups.length > 0)
    return `[${groups.map(literal).join(", ")}]\n  .map((name) => totalOf(name, rows.filter((row) => row.name.startsWith(name + "."))))`;
  const table =
    "rows.map((row) => ({ ...totalOf(row.name, [row]), dtype: row.dtype, elements: row.elements }))";
  if (!sort) return table;
  const { field } = RANKINGS[sort.title];
  const [x, y] = sort.direction === "ascending" ? "xy" : "yx";
  if (field === "name" || field === "dtype")
    return `${table}\n  .sort((x, y) => ${x}.${field}.localeCompare(${y}.${field}, "en", { numeric: true }))`;
  if (field === "elements") return `${table}\n  .sort((x, y) => ${x}.elements - ${y}.elements)`;
  return `${table};
// Those with no such figure, as where A is all zeros, come next to last, and the unchanged last.
const tierOf = (row) => (row.distance === 0 ? 2 : Number(!Number.isFinite(row.${field}) && row.distance < Infinity));
table.sort((x, y) => tierOf(x) - tierOf(y) || ${x}.${field} - ${y}.${field} || y.distance - x.distance || 0)`;
}

export function comparisonCode(files: ComparedFiles, rows: readonly Pair[], settings: TableSettings): string {
  const compared = byPlace(rows).filter(isTensorPair);
  const written = compared.filter(comparedCode);
  const leftOut = compared.length - written.length;
  const name = unusedName("differences");
  const statements = [
    preludeOf(files, settings.tolerance),
    TOTALS,
    ...(leftOut > 0 ? [`// This leaves out ${counted(leftOut, "pair")} that a converter changed.`] : []),
    ...callsOf(written),
    `const table = ${tableCode(settings)};`,
    'return [...table, totalOf("(all)", rows)];',
  ];
  return `${enclosed(name, statements)}\nconsole.table(${name});`;
}
