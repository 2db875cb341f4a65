// kindling run NOTEBOOK.ipynb [--output FILE]
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import {
  type DiskFile,
  compareWithDisk,
  readNotebookFile,
  writeNotebookFile,
} from "../notebook-file/notebook-file.ts";
import { type Notebook, cannotRunReason } from "../notebook/notebook.ts";
import { serializeNotebook } from "../notebook/serialize.ts";
import { NotebookRun } from "./notebook-run.ts";
import { refuse } from "./refuse.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

function parseOutput(words: string[]): string | undefined {
  const { output } = parseArgs({ args: words, options: { output: { type: "string" } } }).values;
  if (output === "") throw new Error("The name after --output is empty");
  return output;
}

/** Asked before the run, which may take hours. */
function findOutputProblem(path: string): string | undefined {
  if (!existsSync(dirname(path))) return "its folder does not exist";
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return "it is not a file";
    for (const place of [dirname(path), path]) if (existsSync(place)) accessSync(place, constants.W_OK);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

async function save(notebook: Notebook, path: string, input: DiskFile): Promise<void> {
  const wasEdited =
    existsSync(path) && realpathSync(path) === input.path && (await compareWithDisk(input)) !== undefined;
  const target = wasEdited ? path.replace(/(\.ipynb)?$/i, `.run-${process.pid}.ipynb`) : path;
  try {
    await writeNotebookFile(target, serializeNotebook(notebook));
    if (wasEdited) refuse(`${path} changed during the run, so the results are in ${target}`, 1);
  } catch (error) {
    refuse(`cannot save ${target}: ${(error as Error).message}`, 1);
  }
}

async function runAndSave(name: string, notebook: Notebook, file: DiskFile, output?: string): Promise<void> {
  process.chdir(dirname(file.path));
  const run = new NotebookRun(notebook.cells, dirname(file.path));
  let received: NodeJS.Signals | undefined;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      received = signal;
      run.interrupt();
    });
  }
  // A reader that has had enough, such as `head`, must not cost the results.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  await run.run(output !== undefined);
  if (run.failure) refuse(`${name} ${run.failure}`, 1);
  if (output) await save({ ...notebook, cells: run.cells }, output, file);
  for (const signal of SIGNALS) process.removeAllListeners(signal);
  // Dying of the signal tells a shell's loop to end too, and waits for no call that cannot be interrupted.
  if (received) process.kill(process.pid, received);
}

export async function runNotebook(name: string, words: string[]): Promise<void> {
  let output: string | undefined;
  try {
    output = parseOutput(words);
  } catch (error) {
    const [mistake] = (error as Error).message.split(/\.\s/);
    return refuse(`${mistake}. A notebook takes only "--output FILE"`, 2);
  }
  const problem = output && findOutputProblem(resolve(output));
  if (problem) return refuse(`cannot save ${output}: ${problem}`, 1);
  const read = await readNotebookFile(name).catch((error: Error) => error);
  if (read instanceof Error) return refuse(`cannot run ${name}: ${read.message}`, 1);
  const reason = cannotRunReason(read.notebook);
  if (reason) return refuse(`cannot run ${name}: ${reason}.`, 1);
  await runAndSave(name, read.notebook, read.file, output && resolve(output));
}
