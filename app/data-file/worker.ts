// Loads one file, and then holds its tensors until it is ended. It imports the formats alone, to start quickly.
import { statSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { listFile } from "../comparison/list-members.ts";
import { formatToRead } from "../formats/formats.ts";
import { withOpenFile } from "../formats/io/open-file.ts";
import { redirectReports } from "../formats/io/progress.ts";
import { stampsOf } from "../formats/io/stamp.ts";
import { unread } from "../formats/members.ts";
import { type WholeFile, readWholeFile, withLateExtras } from "../formats/whole-file.ts";
import { type Inventory, MAX_MEMBERS } from "../protocol/data-file.ts";
import { visible } from "../protocol/plain-text.ts";
import { collectGarbage, watchStopFlag } from "../torch/host.ts";
import type { Report, WorkerSetup } from "./messages.ts";

const port = parentPort;
if (!port) throw new Error("A data file is loaded only in a worker thread");

const { path, stopFlag } = workerData as WorkerSetup;
const report = (message: Report): void => port.postMessage(message);

function findShards(): string[] {
  try {
    return withOpenFile(path, (source) => formatToRead(source).shards?.(source) ?? []);
  } catch {
    // Loading meets the same fault, and words it for the user.
    return [];
  }
}

function reasonFor(error: unknown): string {
  return (error as Error).message.replace(`load: cannot read ${visible(path)}: `, "");
}

function inventoryOf(file: WholeFile, isPartial: boolean): string {
  const listing = listFile(file, MAX_MEMBERS);
  // No message comes. The listener keeps the thread running and the tensors reachable.
  port!.on("message", () => listing);
  return JSON.stringify({ ...listing.inventory, isPartial } satisfies Inventory);
}

/** The tab is on show by now, and has had this file's warnings. */
function completed(file: WholeFile): WholeFile {
  redirectReports({ progress: () => {}, warn: () => {} });
  try {
    return withLateExtras(file, {});
  } catch (error) {
    // Without its paths, the file cannot pass for identical to another.
    return { ...file, paths: [], extras: [["the rest of the file", unread(reasonFor(error))]] };
  }
}

async function read(): Promise<void> {
  const shards = findShards();
  report({ kind: "shards", stamps: await stampsOf(shards) });
  const warnings: string[] = [];
  redirectReports({
    progress: (progress) => report({ kind: "progress", progress }),
    warn: (message) => warnings.push(message),
  });
  const file = readWholeFile(path, {}, { needsTensor: true });
  const isPartial = file.format.readExtras !== undefined;
  const statuses = file.paths.map((each) => statSync(each));
  const contents = {
    inventory: inventoryOf(file, isPartial),
    warnings,
    bytes: statuses.reduce((sum, { size }) => sum + size, 0),
    modifiedAt: statuses.reduce((latest, { mtimeMs }) => Math.max(latest, mtimeMs), 0),
  };
  report({ kind: "loaded", contents });
  if (isPartial) report({ kind: "completed", inventory: inventoryOf(completed(file), false) });
}

watchStopFlag(stopFlag);
try {
  await read();
  // An idle thread would never free what the reader used on the way.
  collectGarbage();
} catch (error) {
  report({ kind: "failed", reason: reasonFor(error) });
}
