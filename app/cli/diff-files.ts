// What `kindling diff` prints.
import { NO_TOLERANCE, type Row, isExact, obstacleIn, remarkOn } from "../protocol/checkpoint-comparison.ts";
import { notesOn, overlapText, rivalriesIn } from "../protocol/comparison-notes.ts";
import {
  type Group,
  byPlace,
  cosineText,
  firstDeparture,
  groupsOf,
  relativeText,
  totalsOf,
} from "../protocol/comparison-totals.ts";
import { describeMember, typeOf } from "../protocol/judge-pair.ts";
import { isNumber, isWeight, patternOf } from "../protocol/matching/wrappers.ts";
import { elementCount } from "../protocol/view-geometry.ts";
import { briefText, counted, countText } from "../text/numbers.ts";
import { shapeText } from "../torch/layout/shape.ts";
import { withOptionsAsFlags } from "./read-options.ts";
import { printable, textTable } from "./text-table.ts";
import { type DiffOptions, exitCodeOf, tallyOf } from "./diff-outcome.ts";

const isRanked = ({ a, finding, verdicts }: Row): boolean =>
  !!a?.view && !!finding?.value?.count && verdicts[0] === "different";

/** Between a model and its quantised copy nearly every type differs, and would otherwise take a row of its own. */
const needsTypes = ({ a, b, match }: Row): boolean =>
  !!match || [a, b].some((member) => member?.view && member.storedAs?.isElementType);

const FIGURES = ["|A-B|/|A|", "Max |A-B|"];

function rankedCells(row: Row, withTypes: boolean): string[] {
  const { name, a, b, operand, finding, isOverlap } = row;
  const types = withTypes ? [a, b].map((member) => (member?.view ? typeOf(member) : "")) : [];
  const { largest, worst, outsideCount, cosine } = finding!.value!;
  return [
    isOverlap ? name + overlapText(row) : name,
    shapeText(operand!.shape),
    ...types,
    relativeText(finding!.value!),
    briefText(largest),
    shapeText(worst),
    `${countText(outsideCount)} of ${countText(elementCount(operand!.shape))}`,
    cosineText(cosine),
  ];
}

/** The groups down to each numbered layer, and then the whole. There are none for a lone tensor. */
function totalCells(rows: readonly Row[]): string[][] {
  const cellsOf = (name: string, inside: readonly Row[]): string[][] => {
    const totals = totalsOf(inside);
    const { tensorCount, differentCount, largest, cosine } = totals;
    const share = `${countText(differentCount)} of ${countText(tensorCount)}`;
    return tensorCount > 1
      ? [[name, relativeText(totals), briefText(largest), share, cosineText(cosine)]]
      : [];
  };
  const walk = (nodes: readonly (Group | Row)[], depth: number): string[][] =>
    nodes.flatMap((node) => {
      if (!("children" in node)) return [];
      const isLayer = patternOf(node.name) !== node.name;
      // Deeper than the second level, only what leads to layers is worth a line.
      const isShown = depth < 2 || isLayer || node.rows.some(({ name }) => patternOf(name) !== name);
      return isShown
        ? [...cellsOf(node.name, node.rows), ...(isLayer ? [] : walk(node.children, depth + 1))]
        : [];
    });
  const all = cellsOf("(all)", rows);
  // A group of all the tensors would repeat the last line.
  return [...walk(groupsOf(rows), 0).filter((cells) => cells[3] !== all[0][3]), ...all];
}

function departureNotes(rows: readonly Row[]): string[] {
  const first = firstDeparture(rows);
  if (!first || totalsOf(rows).tensorCount < 2) return [];
  const before = totalsOf(rows.filter(({ place }) => place < first.place)).tensorCount;
  const after =
    before > 0 ? `, after ${counted(before, "tensor")} that ${before === 1 ? "agrees" : "agree"}` : "";
  return [`First to differ, in the file's order: ${printable(first.name)}${after}.`];
}

function otherCells(row: Row, withTypes: boolean): string[][] {
  const { name, a, b, sides, verdicts } = row;
  if (verdicts[0] === "aside") return [];
  if (!a || !b) return [[name, ...[a, b].map((member) => (member ? "present" : "missing"))]];
  if (row.isOverlap) {
    const outcome = isRanked(row)
      ? "differs"
      : verdicts.includes("close")
        ? "is within the tolerance"
        : "is equal";
    return [[name, sides![0], `${sides![1]} (the overlap ${outcome})`]];
  }
  const remark = verdicts.includes("close") ? undefined : remarkOn(row);
  const isTold =
    withTypes &&
    isRanked(row) &&
    !!b.view &&
    sides?.[0] === describeMember(a) &&
    sides[1] === describeMember(b);
  return [...(sides && !isTold ? [[name, ...sides]] : []), ...(remark ? [[name, "", remark]] : [])];
}

const numbersIn = (name: string): string => name.split(".").filter(isNumber).join();

/** One row for each kind of tensor, with N for the number of a layer or an expert. */
function matchedCells(rows: readonly Row[]): string[][] {
  const kinds = new Map<string, { names: string[]; count: number }>();
  for (const { a, b, match, renaming } of rows) {
    // A note says all there is to say of a prefix.
    if (!a || !b || !(match ?? (renaming && renaming.by !== "name"))) continue;
    const isRenumbered = !match && numbersIn(a.name) !== numbersIn(b.name);
    const names = [a, b].map(({ name }) => (isRenumbered ? name : patternOf(name)));
    const key = names.join(" ");
    kinds.set(key, { names, count: (kinds.get(key)?.count ?? 0) + 1 });
  }
  return [...kinds.keys()].sort().map((key) => [...kinds.get(key)!.names, countText(kinds.get(key)!.count)]);
}

function block(header: string[], cells: string[][], textColumns: number): string[] {
  return cells.length > 0
    ? [
        textTable(
          header,
          cells.map((row) => row.map(printable)),
          textColumns,
        ),
      ]
    : [];
}

function lastLine(rows: readonly Row[]): string {
  const { different, renamed, close, same, uncompared } = tallyOf(rows);
  const ifAny = (count: number, text: string): string[] => (count > 0 ? [`${countText(count)} ${text}`] : []);
  return [
    `${counted(different, "member")} different`,
    ...ifAny(renamed, "only renamed"),
    ...ifAny(close, "within the tolerance"),
    `${countText(same)} the same`,
    ...ifAny(uncompared, "not compared"),
  ].join(", ");
}

function exitNotes(rows: readonly Row[], options: DiffOptions): string[] {
  const isWeightless = !rows.some(({ a }) => a && isWeight(a));
  if (isWeightless || exitCodeOf(rows, {}) !== 1 || exitCodeOf(rows, { isValuesOnly: true }) !== 0) return [];
  const agreement = isExact(options.tolerance ?? NO_TOLERANCE) ? "are equal" : "agree within the tolerance";
  return [
    `The values of all tensors ${agreement}.${options.isValuesOnly ? "" : " With --values-only, nothing else counts."}`,
  ];
}

function diffText(ranked: readonly Row[], options: DiffOptions): string {
  const rows = options.isInOrder ? byPlace(ranked) : ranked;
  const differing = rows.filter(isRanked);
  const withTypes = differing.some(needsTypes);
  const types = withTypes ? ["Type in A", "Type in B"] : [];
  const counting = isExact(options.tolerance ?? NO_TOLERANCE) ? "Differing" : "Outside";
  const hasRivals = rivalriesIn(rows).some(({ why }) => why !== "asked");
  const notes = [
    ...notesOn(rows),
    ...(hasRivals ? ["--prefix NAME chooses which prefix is matched."] : []),
    ...departureNotes(rows),
    ...exitNotes(rows, options),
  ];
  const hasDistances = rows.some(({ a, finding }) => a?.view && finding?.value?.count);
  return [
    ...block(
      ["Name", "Shape", ...types, ...FIGURES, "Worst at", counting, "Cosine"],
      differing.map((row) => rankedCells(row, withTypes)),
      2 + types.length,
    ),
    ...block(["Group", ...FIGURES, "Tensors differing", "Cosine"], hasDistances ? totalCells(rows) : [], 1),
    ...block(
      ["Name", "In A", "In B"],
      rows.flatMap((row) => otherCells(row, withTypes)),
      3,
    ),
    ...block(
      ["Not compared", "Why"],
      rows.flatMap((row) =>
        row.verdicts[0] === "uncompared" ? [[row.name, withOptionsAsFlags(obstacleIn(row))]] : [],
      ),
      2,
    ),
    ...block(["Matched in A", "With, in B", "Pairs"], matchedCells(rows), 2),
    ...(notes.length > 0 ? [notes.join("\n")] : []),
    lastLine(rows),
  ].join("\n\n");
}

export function diffReport(
  rows: readonly Row[] | null,
  options: DiffOptions = {},
): { report: string; exitCode: number } {
  if (!rows) return { report: "The files are identical, byte for byte", exitCode: 0 };
  return { report: diffText(rows, options), exitCode: exitCodeOf(rows, options) };
}
