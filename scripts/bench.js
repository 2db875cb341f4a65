// npm run bench [-- TEXT]: times Kindling beside its peers, in the sections and rows whose names hold the text.
import { availableParallelism } from "node:os";
import { compareWhenBusy } from "../bench/busy.js";
import { compare } from "../bench/compare.js";
import { environments, scratch } from "../bench/contenders.js";
import { busyConditions, busyTable, conditions, table } from "../bench/report.js";
import { busySection, sections } from "../bench/rows.js";
import { command, SetupError } from "./setup/command.js";
import { condaProvides, installEnvironment } from "./setup/conda.js";
import { build, exclusively, install } from "./setup/prepare.js";
import { remove } from "./setup/step.js";

/** @import { Row } from "../bench/rows.js" */

await command(async () => {
  const text = process.argv.slice(2).join(" ");
  /** @type {(section: { title: string, rows: Row[] }) => Row[]} */
  const chosenIn = ({ title, rows }) => rows.filter(({ name }) => `${title}: ${name}`.includes(text));
  const chosen = sections
    .map((section) => ({ ...section, rows: chosenIn(section) }))
    .filter(({ rows }) => rows.length > 0);
  const busyRows = chosenIn(busySection);
  if (chosen.length === 0 && busyRows.length === 0) {
    const names = sections
      .flatMap(({ rows }) => rows)
      .map(({ name }) => `  ${name}`)
      .join("\n");
    throw new SetupError(`No row's name holds "${text}". The rows are:\n\n${names}`);
  }
  if (!Object.values(environments).every(condaProvides)) {
    throw new SetupError(
      "PyTorch and NumPy come from conda-forge. Put micromamba or conda on PATH, then run:\n\n  npm run bench",
    );
  }

  // Timing holds the lock too: a build beside it would spoil the times and swap the addon between rounds.
  await exclusively(async () => {
    await install();
    for (const environment of Object.values(environments)) await installEnvironment(environment);
    await build({ allowWarnings: true });

    const threads = availableParallelism();
    const results = chosen.map(({ title, floor, rows }) => {
      const comparisons = compare(title, rows, threads);
      remove(scratch);
      console.log(`\n### ${title}\n\n${table(comparisons, floor)}\n`);
      return comparisons;
    });
    if (results.length > 0) console.log(conditions(results.flat(), threads));

    // This comes last, so that the heat of the spinners slows no other section.
    if (busyRows.length > 0) {
      const { title, ceiling } = busySection;
      const comparisons = await compareWhenBusy(title, busyRows, threads);
      remove(scratch);
      console.log(`\n### ${title}\n\n${busyTable(comparisons, ceiling)}\n\n${busyConditions(threads)}`);
    }
  });
});
