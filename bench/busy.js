// Times Kindling with its default threads and with one, while other programs keep every core busy.
import { announce, SetupError } from "../scripts/setup/command.js";
import { disagreement } from "./agreement.js";
import { rounds } from "./compare.js";
import { measure, writeInputs } from "./contenders.js";
import { whileSpinning } from "./spinners.js";

/** @import { Measurement } from "./contenders.js" */
/** @import { Row } from "./rows.js" */
/** @typedef {{ row: Row, runs: Record<"default" | "one", Measurement[]> }} BusyComparison */

/** A batch must span many of the scheduler's turns, or its time depends on which of them it met. */
export const busyBatchSeconds = 0.3;

const settings = /** @type {const} */ (["default", "one"]);

/**
 * The two settings take turns to go first, as contenders do.
 * @param {string} title
 * @param {Row[]} rows
 * @param {number} cores
 * @returns {Promise<BusyComparison[]>}
 */
export function compareWhenBusy(title, rows, cores) {
  writeInputs(rows);
  /** @type {BusyComparison[]} */
  const comparisons = rows.map((row) => ({ row, runs: { default: [], one: [] } }));

  return whileSpinning(cores, () => {
    for (let round = 0; round < rounds; round++) {
      announce(`${title}: round ${round + 1} of ${rounds}`);
      for (const setting of round % 2 ? settings.toReversed() : settings) {
        const measurements = measure(rows, "kindling", setting === "one" ? 1 : undefined, busyBatchSeconds);
        measurements.forEach((run, place) => comparisons[place].runs[setting].push(run));
      }
      for (const { row, runs } of comparisons) {
        const reason = disagreement(runs.default[round].result, runs.one[round].result);
        if (reason) throw new SetupError(`${row.name}: the result differs from one thread's: ${reason}.`);
      }
    }
    return comparisons;
  });
}
