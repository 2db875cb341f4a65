// Where `kindling run --output` saves a notebook, without taking the place of anything but an older one.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import {
  type DiskFile,
  compareWithDisk,
  readNotebookFile,
  writeNotebookFile,
} from "../formats/notebook-file.ts";
import type { Notebook } from "../notebook/notebook.ts";
import { serializeNotebook } from "../notebook/serialize.ts";
import { refuse } from "./refuse.ts";

export interface OutputFile {
  readonly path: string;
  /** The notebook that was there as the run began. */
  readonly before?: DiskFile;
}

/** An empty file, such as `mktemp` makes, has nothing to lose. */
function hasContents(path: string): boolean {
  return Boolean(statSync(path, { throwIfNoEntry: false })?.size);
}

/** Throws the reason why results could not go there. Asked before the run, which may take hours. */
export async function checkOutput(path: string): Promise<OutputFile> {
  if (!existsSync(dirname(path))) throw new Error("its folder does not exist");
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error("it is not a file");
  for (const place of [dirname(path), path]) if (existsSync(place)) accessSync(place, constants.W_OK);
  if (!hasContents(path)) return { path };
  const { file } = await readNotebookFile(path).catch((cause: Error) => {
    throw new Error(`it would replace a file that does not open as a notebook. ${cause.message}`, { cause });
  });
  return { path, before: file };
}

async function hasChanged({ path, before }: OutputFile): Promise<boolean> {
  return hasContents(path) && (!before || (await compareWithDisk({ ...before, path })) !== undefined);
}

export async function saveOutput(notebook: Notebook, output: OutputFile): Promise<void> {
  const { path } = output;
  let target = path;
  try {
    const text = serializeNotebook(notebook);
    if (await hasChanged(output)) target = path.replace(/(\.ipynb)?$/i, `.run-${process.pid}.ipynb`);
    await writeNotebookFile(target, text);
    if (target !== path) refuse(`${path} changed during the run, so the results are in ${target}`, 1);
  } catch (error) {
    refuse(`cannot save ${target}: ${(error as Error).message}`, 1);
  }
}
