import type { BrowserWindow } from "electron";
import { once } from "node:events";
import { basename, join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Export } from "../../app/editing/export-operand.ts";
import { openView } from "../../app/editing/open-view.ts";
import { writeWhole } from "../../app/formats/io/replacement.ts";
import { npyTypeOf } from "../../app/formats/numpy/npy.ts";
import type { Payload, Result } from "../../app/protocol/ipc.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { valueTypeOf, viewsOf } from "../../app/protocol/view-geometry.ts";
import { collectGarbage } from "../../app/torch/host.ts";
import { storageVersion } from "../../app/torch/inspect.ts";
import { saveFailure } from "../error-message.ts";
import { chooseSavePath } from "../notebooks/dialogs.ts";
import type { ExportSetup } from "./worker.ts";

const FILE_KINDS = { npy: "NumPy arrays", csv: "Comma-separated values", png: "PNG pictures" };

const running = new Map<Int32Array, Promise<unknown>>();

/** `title` only suggests a name. The user chooses the file. */
function choosePath(
  window: BrowserWindow,
  folder: string,
  title: string,
  extension: keyof typeof FILE_KINDS,
): Promise<string | undefined> {
  const name =
    title
      .match(/[\p{L}\p{N}_]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "tensor";
  return chooseSavePath(window, join(folder, `${name}.${extension}`), {
    name: FILE_KINDS[extension],
    extension,
  });
}

/** False when it was cancelled, which leaves no file behind. */
async function write(job: Export): Promise<boolean> {
  const stopFlag = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const workerData: ExportSetup = { job, stopFlag };
  const worker = new Worker(join(import.meta.dirname, "export-worker.js"), { workerData, stderr: true });
  worker.stderr.resume();
  const ended = new Promise((resolve) => worker.once("exit", resolve));
  running.set(stopFlag, ended);
  try {
    await once(worker, "exit");
    return true;
  } catch (error) {
    if (stopFlag[0]) return false;
    throw saveFailure(job.path, error);
  } finally {
    await ended;
    running.delete(stopFlag);
  }
}

export async function exportValues(
  window: BrowserWindow,
  folder: string,
  { title, operand, format, names }: Payload<"export/values">,
): Promise<Result<"export/values">> {
  const views = viewsOf(operand);
  // A running cell may drop the tensors while the dialog is open.
  const held = views.map(openView);
  const versions = (): string => views.map(({ storageId }) => storageVersion(storageId)).join();
  try {
    const path = await choosePath(window, folder, title, format);
    const before = versions();
    if (path === undefined || !(await write({ operand, format, names, path }))) return null;
    const dtype = valueTypeOf(operand);
    const remarks = [
      format === "npy" && npyTypeOf(dtype) !== dtype && `NumPy has no ${dtype}, so it holds float32.`,
      versions() !== before && "The tensor changed meanwhile, so the file may mix old and new values.",
    ];
    return { name: visible(basename(path)), remarks: remarks.filter((remark) => remark !== false) };
  } finally {
    held.length = 0;
    setImmediate(collectGarbage);
  }
}

export async function exportPicture(
  window: BrowserWindow,
  folder: string,
  { title, png }: Payload<"export/picture">,
): Promise<Result<"export/picture">> {
  const path = await choosePath(window, folder, title, "png");
  if (path === undefined) return null;
  await writeWhole(path, png).catch((error: unknown) => {
    throw saveFailure(path, error);
  });
  return { name: visible(basename(path)), remarks: [] };
}

/** Settles once their threads are gone. */
export async function cancelExports(): Promise<void> {
  for (const stopFlag of running.keys()) Atomics.store(stopFlag, 0, 1);
  await Promise.all(running.values());
}
