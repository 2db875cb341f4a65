// The results, as Markdown.
import { cpus, totalmem, type } from "node:os";
import { busyBatchSeconds } from "./busy.js";
import { rounds } from "./compare.js";
import { contenders, method, titles } from "./contenders.js";

/** @import { BusyComparison } from "./busy.js" */
/** @import { Comparison } from "./compare.js" */
/** @import { Contender } from "./rows.js" */

const peers = contenders.filter((contender) => contender !== "kindling");

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number} seconds */
function timeText(seconds) {
  const units = ["s", "ms", "µs", "ns"];
  const rounded = Number(seconds.toPrecision(3));
  const power = Math.min(Math.max(Math.ceil(-Math.log10(rounded) / 3), 0), units.length - 1);
  return `${(rounded * 1000 ** power).toPrecision(3)} ${units[power]}`;
}

/** @type {(comparison: Comparison, contender: Contender) => number} Infinity for one that has no such operation. */
const timeOf = ({ runs }, contender) =>
  runs[contender].length === 0 ? Infinity : median(runs[contender].flatMap((run) => run.seconds));

/** @type {(comparison: Comparison) => number[]} Our speed over the fastest peer's, and over PyTorch's. */
const ratiosOf = (comparison) =>
  [Math.min(...peers.map((peer) => timeOf(comparison, peer))), timeOf(comparison, "pytorch")].map(
    (time) => time / timeOf(comparison, "kindling"),
  );

/** @type {(ratio: number) => string} */
const ratioText = (ratio) => (ratio === Infinity ? "" : `${ratio.toFixed(2)}x`);

/**
 * @param {Comparison} comparison
 * @param {number} floor
 */
function cellsOf(comparison, floor) {
  const { row, runs } = comparison;
  const ratios = ratiosOf(comparison);
  const notes = ratios[0] < floor ? [`**under ${floor}x**`] : ratios[0] < 1 ? ["slower"] : [];
  if (row.memoryTarget) {
    const peak = median(runs.kindling.map((run) => run.peakOverResult ?? NaN));
    notes.push(
      `memory ${peak.toFixed(1)}x, ${peak < row.memoryTarget ? "under" : "**over**"} ${row.memoryTarget}x`,
    );
  }
  const times = contenders.map((contender) => timeOf(comparison, contender));
  return [
    row.name.replaceAll("*", "\\*"),
    ...times.map((time) => (time === Infinity ? "" : timeText(time))),
    ...ratios.map(ratioText),
    notes.join("; "),
  ];
}

/**
 * @param {Comparison[]} comparisons
 * @param {number} floor the ratio to the fastest peer under which a row is marked
 */
export function table(comparisons, floor) {
  const header = [
    "Work",
    ...contenders.map((contender) => titles[contender]),
    "vs fastest",
    "vs PyTorch",
    "Note",
  ];
  const means = [0, 1].map((column) =>
    Math.exp(
      comparisons.reduce((total, each) => total + Math.log(ratiosOf(each)[column]), 0) / comparisons.length,
    ),
  );
  const last = ["Geometric mean", ...contenders.map(() => ""), ...means.map(ratioText), ""];
  return markdownTable(header, [...comparisons.map((each) => cellsOf(each, floor)), last]);
}

/**
 * @param {BusyComparison[]} comparisons
 * @param {number} ceiling the ratio to one thread's time over which a row is marked
 */
export function busyTable(comparisons, ceiling) {
  const body = comparisons.map(({ row, runs }) => {
    const times = [runs.default, runs.one].map((each) => median(each.flatMap((run) => run.seconds)));
    const ratio = times[0] / times[1];
    return [
      row.name,
      ...times.map(timeText),
      ratioText(ratio),
      ratio > ceiling ? `**over ${ceiling}x**` : "",
    ];
  });
  return markdownTable(["Work", "Default threads", "One thread", "Default over one", "Note"], body);
}

/**
 * The first and last columns are text, and the rest figures.
 * @param {string[]} header
 * @param {string[][]} body
 */
export function markdownTable(header, body) {
  const widths = header.map((title, column) =>
    Math.max(title.length, ...body.map((cells) => cells[column].length)),
  );
  /** @type {(column: number) => boolean} */
  const isText = (column) => column === 0 || column === header.length - 1;
  const rule = widths.map((width, column) => (isText(column) ? "-" : ":").padStart(width, "-"));
  return [header, rule, ...body]
    .map((cells) => cells.map((cell, column) => cell[isText(column) ? "padEnd" : "padStart"](widths[column])))
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

function machine() {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${cpus()[0]?.model.trim() ?? "Unknown processor"}, ${memory} GiB, ${type()} ${process.arch}`;
}

/**
 * @param {Comparison[]} comparisons
 * @param {number} threads
 */
export function conditions(comparisons, threads) {
  const versions = peers.flatMap((peer) =>
    comparisons
      .flatMap(({ runs }) => runs[peer])
      .slice(0, 1)
      .map(({ version }) => `${titles[peer]} ${version}`),
  );
  return [
    `- ${machine()}; ${threads} threads for each contender.`,
    `- Kindling in Node ${process.versions.node}; ${versions.join("; ")}.`,
    `- A time is the median of ${rounds * method.batches} batches of about ${method.batchSeconds} s or more, from ${rounds} processes.`,
    "- A ratio is the peer's time over Kindling's, so more is faster. Every result agreed with each peer's.",
  ].join("\n");
}

/** @param {number} cores */
export function busyConditions(cores) {
  return [
    `- ${machine()}; Kindling in Node ${process.versions.node}, while ${cores} other programs spin.`,
    `- A time is the median of ${rounds * method.batches} batches of about ${busyBatchSeconds} s or more, from ${rounds} processes.`,
    "- A ratio is the time with default threads over the time with one, so less is better. Their results agreed.",
  ].join("\n");
}
