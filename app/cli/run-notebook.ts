// kindling run NOTEBOOK.ipynb [--output FILE]
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createEngine } from "../engine/engine.ts";
import { causeOf } from "../formats/io/system-error.ts";
import { type DiskFile, readNotebookFile } from "../formats/notebook-file.ts";
import { type Notebook, cannotRunReason } from "../notebook/notebook.ts";
import { NotebookRun } from "./notebook-run.ts";
import { checkOutput, type OutputFile, saveOutput } from "./output-file.ts";
import { deferringSignals, reportLostOutput, writeSynchronously } from "./process.ts";
import { refuse, UNSETTLED_EXIT_CODE } from "./refuse.ts";

function parseOutput(words: string[]): string | undefined {
  const { output } = parseArgs({ args: words, options: { output: { type: "string" } } }).values;
  if (output === "") throw new Error("The name after --output is empty");
  return output;
}

async function runAndSave(
  name: string,
  notebook: Notebook,
  file: DiskFile,
  output?: OutputFile,
): Promise<void> {
  process.chdir(dirname(file.path));
  const run = new NotebookRun(createEngine(), notebook.cells);
  let lost: NodeJS.ErrnoException | undefined;
  writeSynchronously((error) => {
    // A reader that has had enough, such as `head`, must not cost the results.
    if (!lost && !output && !run.failure) run.interrupt();
    lost ??= error;
  });
  await deferringSignals(
    () => run.interrupt(),
    async () => {
      await run.run(dirname(file.path), output !== undefined);
      if (lost && !output) return reportLostOutput(lost);
      process.exitCode = run.exitCode;
      if (run.failure) refuse(`${name} ${run.failure}`, run.isUnsettled ? UNSETTLED_EXIT_CODE : 1);
      if (output) await saveOutput({ ...notebook, cells: run.cells }, output);
      if (lost && lost.code !== "EPIPE") reportLostOutput(lost);
    },
  );
}

export async function runNotebook(name: string, words: string[]): Promise<void> {
  let output: string | undefined;
  try {
    output = parseOutput(words);
  } catch (error) {
    const [mistake] = (error as Error).message.split(/\.\s/);
    return refuse(`${mistake}. A notebook takes only "--output FILE"`, 2);
  }
  const target = output ? await checkOutput(resolve(output)).catch((error: Error) => error) : undefined;
  if (target instanceof Error) return refuse(`cannot save ${output}: ${causeOf(target)}`, 1);
  const read = await readNotebookFile(name).catch((error: Error) => error);
  if (read instanceof Error) return refuse(`cannot run ${name}: ${read.message}`, 1);
  const reason = cannotRunReason(read.notebook);
  if (reason) return refuse(`cannot run ${name}: ${reason}.`, 1);
  await runAndSave(name, read.notebook, read.file, target);
}
