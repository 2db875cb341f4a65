// Times the rows in Kindling and in the PyTorch that `python3` has, one after the other on one card.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { inBuild, inRoot } from "../../scripts/setup/paths.js";
import { capture } from "../../scripts/setup/programs.js";
import { rows as allRows } from "./rows.js";

/** @import { Row } from "./rows.js" */
/** @typedef {{ seconds: number[], norm: number, version?: string, card?: { name: string, memoryBandwidth: number } }} Measurement */

const method = { batchSeconds: 0.1, batches: 5 };
/** Of the results' norms. It allows for bfloat16, and for two streams of random numbers. */
const TOLERANCE = 2e-3;

/** @type {(words: string[]) => Measurement[]} */
function measurementsOf([program, ...args]) {
  const output = execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** @type {(rows: Row[]) => Measurement[]} */
function inKindling(rows) {
  const script = inBuild("cuda-rows.kindling.ts");
  const lines = [
    'import { adam, block, filled, given, labels, measure, stage, step } from "../bench/cuda/measure.kindling.ts";',
    "const { nn } = torch, F = nn.functional;",
    ...rows.flatMap(({ inputs, kindling }) => [
      `measure(${JSON.stringify(method)}, () => {`,
      ...Object.entries(inputs).map(([name, expression]) => `const ${name} = ${expression};`),
      `return () => ${kindling} });`,
    ]),
  ];
  mkdirSync(inBuild(), { recursive: true });
  writeFileSync(script, lines.join("\n"));
  return measurementsOf([process.execPath, inRoot("dist/node/cli.js"), "run", script]);
}

/** @type {(measurement: Measurement) => number} */
const median = ({ seconds }) => seconds.toSorted((a, b) => a - b)[seconds.length >> 1];

/** @type {(measurement?: Measurement) => string} */
const timeText = (measurement) => (measurement ? `${(median(measurement) * 1000).toPrecision(3)} ms` : "");

/**
 * Prints a table of the rows whose names hold the text.
 * @param {string} text
 * @returns {boolean} whether the results agree
 */
export function compareOnCard(text) {
  const rows = allRows.filter(({ name }) => name.includes(text));
  const hasPeer = capture(["python3", "-c", "import torch; assert torch.cuda.is_available()"]) !== undefined;
  const ours = inKindling(rows);
  const theirs = hasPeer
    ? measurementsOf(["python3", inRoot("bench/cuda/measure.py"), JSON.stringify({ ...method, rows })])
    : [];
  const { name: card = "", memoryBandwidth = NaN } = ours[0].card ?? {};

  console.log(
    "| | Kindling | PyTorch | Speed against PyTorch | Share of memory bandwidth |\n|---|--:|--:|--:|--:|",
  );
  rows.forEach(({ name, bytes }, place) => {
    const [own, peer] = [ours[place], theirs.at(place)];
    const ratio = peer ? `${(median(peer) / median(own)).toFixed(2)}x` : "";
    const share = bytes ? `${Math.round((100 * bytes) / median(own) / memoryBandwidth)}%` : "";
    console.log(`| ${[name, timeText(own), timeText(peer), ratio, share].join(" | ")} |`);
  });
  const peer = hasPeer ? `PyTorch ${theirs[0].version}` : "python3 has no PyTorch with CUDA";
  console.log(`\n${card}, ${(memoryBandwidth / 1e9).toFixed(0)} GB/s; ${peer}.`);

  const differing = theirs.flatMap(({ norm }, place) =>
    Math.abs(ours[place].norm - norm) <= TOLERANCE * norm
      ? []
      : `${rows[place].name}: the norm is ${ours[place].norm}, and PyTorch's ${norm}`,
  );
  for (const line of differing) console.log(line);
  return differing.length === 0;
}
