import { announce, SetupError } from "../scripts/setup/command.js";
import { disagreement } from "./agreement.js";
import { contenders, measure, titles, writeInputs } from "./contenders.js";

/** @import { Contender, Row } from "./rows.js" */
/** @import { Measurement } from "./contenders.js" */
/** @typedef {{ row: Row, runs: Record<Contender, Measurement[]> }} Comparison */

/** Times differ more between processes than within one, so there are several rounds of few batches. */
export const rounds = Number(process.env.ROUNDS ?? 3);

/**
 * Contenders take turns, and each round another goes first, so a slow spell of the machine falls on all.
 * @param {string} title
 * @param {Row[]} rows
 * @param {number} threads
 * @returns {Comparison[]}
 */
export function compare(title, rows, threads) {
  writeInputs(rows);
  /** @type {Comparison[]} */
  const comparisons = rows.map((row) => ({
    row,
    runs: { kindling: [], pytorch: [], numpy: [], numexpr: [] },
  }));

  for (let round = 0; round < rounds; round++) {
    announce(`${title}: round ${round + 1} of ${rounds}`);
    for (const turn of contenders.keys()) {
      const contender = contenders[(round + turn) % contenders.length];
      const entered = comparisons.filter(({ row }) => row.expressions[contender]);
      if (entered.length === 0) continue;
      measure(
        entered.map(({ row }) => row),
        contender,
        threads,
      ).forEach((run, place) => {
        if (run.threads !== threads)
          throw new SetupError(`${titles[contender]} used ${run.threads} threads, not ${threads}.`);
        entered[place].runs[contender].push(run);
      });
    }
    for (const { row, runs } of comparisons) {
      for (const peer of contenders.filter(
        (contender) => contender !== "kindling" && row.expressions[contender],
      )) {
        const reason = disagreement(runs.kindling[round].result, runs[peer][round].result);
        if (reason)
          throw new SetupError(`${row.name}: our result differs from ${titles[peer]}'s: ${reason}.`);
      }
    }
  }
  return comparisons;
}
