// The results, as Markdown.
import { cpus, totalmem, type } from "node:os";
import { rounds } from "./compare.js";
import { contenders, method, titles } from "./contenders.js";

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

/** @param {Comparison} comparison */
function cellsOf({ row, runs }) {
  /** @type {(contender: Contender) => number} */
  const time = (contender) => median(runs[contender].flatMap((run) => run.seconds));
  /** @type {(peer: Contender) => number} */
  const speed = (peer) => time(peer) / time("kindling");
  const { peer, ratio } = row.target;
  /** @type {(isMet: boolean) => string} */
  const verdict = (isMet) => (isMet ? "met" : "**missed**");
  const peak = median(runs.kindling.map((run) => run.peakOverResult ?? NaN));
  const memory = row.memoryTarget
    ? `; memory ${peak.toFixed(1)}x, under ${row.memoryTarget}x: ${verdict(peak < row.memoryTarget)}`
    : "";
  return [
    row.name,
    ...contenders.map((contender) => timeText(time(contender))),
    ...peers.map((peer) => `${speed(peer).toFixed(2)}x`),
    `${ratio}x ${titles[peer]}: ${verdict(speed(peer) >= ratio)}${memory}`,
  ];
}

/** @param {Comparison[]} comparisons */
export function table(comparisons) {
  const header = [
    "Work",
    ...contenders.map((contender) => titles[contender]),
    ...peers.map((peer) => `vs ${titles[peer]}`),
    "Target",
  ];
  return markdownTable(header, comparisons.map(cellsOf));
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

/**
 * @param {Comparison} comparison any one: all ran on the same software
 * @param {number} threads
 */
export function conditions({ runs }, threads) {
  const memory = Math.round(totalmem() / 2 ** 30);
  return [
    `- ${cpus()[0]?.model.trim() ?? "Unknown processor"}, ${memory} GiB, ${type()} ${process.arch}; ${threads} threads for each contender.`,
    `- Kindling in Node ${process.versions.node}; ${peers.map((peer) => `${titles[peer]} ${runs[peer][0].version}`).join("; ")}.`,
    `- A time is the median of ${rounds * method.batches} batches of about ${method.batchSeconds} s or more, from ${rounds} processes.`,
    "- A ratio is the peer's time over Kindling's, so more is faster. Every result agreed with both peers'.",
  ].join("\n");
}
