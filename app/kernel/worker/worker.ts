import { parentPort, workerData } from "node:worker_threads";
import { setScreen } from "../../display/screen.ts";
import { syncInPieces } from "../../formats/io/replace-file.ts";
import { announceTemporaries } from "../../formats/io/temporary-files.ts";
import { getNumThreads, watchHeapLimit, watchStopFlag } from "../../torch/host.ts";
import { catchFatalAllocations, recoverHeap } from "../heap-watch.ts";
import type { Command, Report, WorkerSetup } from "../messages.ts";
import { compile } from "../runtime/loading/compile.ts";
import { Source } from "../runtime/loading/source.ts";
import { prepareThread } from "../runtime/prepare-thread.ts";
import { flags, onRequests, raiseStop } from "../runtime/safepoint.ts";
import { withBackPressure } from "./back-pressure.ts";
import { captureConsole } from "./capture-console.ts";
import { CellRunner } from "./cell-runner.ts";
import { guardProcess } from "./guard-process.ts";

const port = parentPort;
if (!port) throw new Error("The kernel runs only as a worker thread");

const post = (message: Report): void => port.postMessage(message);
const setup = workerData as WorkerSetup;
const report = setup.isUnattended ? withBackPressure(post) : post;
const runner = new CellRunner(report, setup.requests);

prepareThread();
setScreen(runner.screen);
watchStopFlag(flags);
watchHeapLimit(flags);
syncInPieces();
// A command could not exit with a thread that never ends, and has no other notebook to save.
if (!setup.isUnattended) catchFatalAllocations();
captureConsole((stream, text) => runner.output.write(stream, text));
announceTemporaries((path) => report({ kind: "saving", temporary: path }));
onRequests((requests) => runner.serve(requests));
guardProcess((call) => {
  process.stderr.write(`${call} ended the run. The variables are kept.\n`);
  return raiseStop(() => report({ kind: "stop-wanted" }));
});

// Left alone, a late exception or an unhandled rejection would end the worker and lose its variables.
process.on("uncaughtException", (error) => runner.showStrayError(error));
process.on("unhandledRejection", (reason) => runner.showStrayError(reason));
process.on("exit", () => runner.flush());

// Loads the type eraser now, so that no cell waits for it and no stop can interrupt its loading.
compile(Source.ofCell("", 0, "const warm: number = 1"), true);

port.on("message", (command: Command) => {
  if (command.kind === "list-variables") recoverHeap(flags);
  runner.obey(command);
});
if (setup.isUnattended) {
  // From the start of a run, only what cells have started keeps the event loop going.
  setup.requests.unref();
  port.on("message", ({ kind }: Command) => kind === "run" && port.unref());
  process.on("beforeExit", () => {
    port.ref();
    runner.showUnsettledRun();
  });
}
report({ kind: "ready", threads: getNumThreads() });
