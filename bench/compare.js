import { announce, SetupError } from "../scripts/setup/command.js";
import { disagreement } from "./agreement.js";
import { contenders, measure, titles, writeInputs } from "./contenders.js";

/** @import { Contender, Row } from "./rows.js" */
/** @import { Measurement } from "./contenders.js" */
/** @typedef {{ row: Row, runs: Record<Contender, Measurement[]> }} Comparison */

/** Times differ more between processes than within one, so there are many rounds of few batches. */
export const rounds = 9;

/**
 * Contenders take turns, and each round another goes first, so a slow spell of the machine falls on all.
 * @param {Row} row
 * @param {number} threads
 * @returns {Comparison}
 */
export function compare(row, threads) {
  announce(`Timing ${row.name}`);
  writeInputs(row);
  /** @type {Comparison["runs"]} */
  const runs = { kindling: [], pytorch: [], numpy: [] };

  for (let round = 0; round < rounds; round++) {
    for (const turn of contenders.keys()) {
      const contender = contenders[(round + turn) % contenders.length];
      const run = measure(row, contender, threads);
      if (run.threads !== threads) {
        throw new SetupError(`${titles[contender]} used ${run.threads} threads, not ${threads}.`);
      }
      runs[contender].push(run);
    }
    for (const peer of contenders.filter((contender) => contender !== "kindling")) {
      const reason = disagreement(runs.kindling[round].result, runs[peer][round].result);
      if (reason) throw new SetupError(`${row.name}: our result differs from ${titles[peer]}'s: ${reason}.`);
    }
  }
  return { row, runs };
}
