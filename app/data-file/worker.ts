// Loads one file, and then holds its tensors until it is ended. It imports the formats alone, to start quickly.
import { statSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { listFile } from "../comparison/list-members.ts";
import { formatToRead } from "../formats/formats.ts";
import { withOpenFile } from "../formats/io/open-file.ts";
import { redirectReports } from "../formats/io/progress.ts";
import { readWholeFile } from "../formats/whole-file.ts";
import { type Contents, MAX_MEMBERS } from "../protocol/data-file.ts";
import { visible } from "../protocol/plain-text.ts";
import { collectGarbage, watchStopFlag } from "../torch/host.ts";
import type { Report, WorkerSetup } from "./messages.ts";
import { stampsOf } from "./stamp.ts";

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

async function read(): Promise<Contents> {
  const shards = findShards();
  report({ kind: "shards", stamps: await stampsOf(shards) });
  const warnings: string[] = [];
  redirectReports({
    progress: (progress) => report({ kind: "progress", progress }),
    warn: (message) => warnings.push(message),
  });
  const listing = listFile(readWholeFile(path, {}, { needsTensor: true }), MAX_MEMBERS);
  // No message comes. The listener keeps the thread running and the tensors reachable.
  port!.on("message", () => listing);
  const files = [path, ...shards].map((file) => statSync(file));
  return {
    inventory: JSON.stringify(listing.inventory),
    warnings,
    bytes: files.reduce((sum, { size }) => sum + size, 0),
    modifiedAt: files.reduce((latest, { mtimeMs }) => Math.max(latest, mtimeMs), 0),
  };
}

watchStopFlag(stopFlag);
try {
  report({ kind: "loaded", contents: await read() });
  // An idle thread would never free what the reader used on the way.
  collectGarbage();
} catch (error) {
  report({
    kind: "failed",
    reason: (error as Error).message.replace(`load: cannot read ${visible(path)}: `, ""),
  });
}
