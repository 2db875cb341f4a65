import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { setScreen } from "../display/screen.ts";
import { TerminalScreen } from "../kernel/runtime/display/terminal-screen.ts";
import { describeError } from "../kernel/runtime/errors/describe-error.ts";
import { Loader } from "../kernel/runtime/loading/loader.ts";
import { prepareThread } from "../kernel/runtime/prepare-thread.ts";
import { setBaseDirectory } from "../torch/host.ts";
import { reportLostOutput, writeSynchronously } from "./process.ts";
import { UNSETTLED_EXIT_CODE } from "./refuse.ts";

function fail(error: unknown): void {
  // As under Node, a script that listens for uncaught errors has taken charge of them.
  if (process.listenerCount("uncaughtException") > 1) return;
  const { name, message, traceback } = describeError(error);
  process.stderr.write(`${[`${name}: ${message}`, ...traceback].join("\n")}\n`);
  process.exit(1);
}

/** Runs a script on this thread, so that it has the process's own streams, signals and event loop. */
export function runScript(path: string, scriptArguments: readonly string[]): void {
  // Imports resolve to real paths, and one of them may lead back to the script.
  const realPath = realpathSync(path);
  process.argv = [process.execPath, path, ...scriptArguments];
  prepareThread();
  setScreen(new TerminalScreen());
  setBaseDirectory(dirname(realPath));
  process.on("uncaughtException", fail);
  writeSynchronously((error, stream) => {
    // As under Node, a script that listens for a stream's errors has taken charge of them.
    if (stream.listenerCount("error") > 1) return;
    reportLostOutput(error);
    process.exit();
  });

  const reportUnsettled = (): void => {
    process.stderr.write("kindling: the script ended while a top-level await was still waiting\n");
    process.exitCode ??= UNSETTLED_EXIT_CODE;
  };
  process.once("beforeExit", reportUnsettled);
  new Loader({ stoppable: false })
    .runFile(realPath)
    .finally(() => process.off("beforeExit", reportUnsettled))
    .catch((error: unknown) => {
      process.nextTick(() => {
        throw error;
      });
    });
}
