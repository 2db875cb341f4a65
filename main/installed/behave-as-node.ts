// The installed app cannot be run as plain Node, so this undoes what Electron's main process does differently.
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { inspect } from "node:util";

/** What event-loop.cc exports. */
interface EventLoop {
  /** Calls `onIdle` whenever nothing is left to wait for, and then `onEnd` if that is still so. */
  watch(onIdle: () => void, onEnd: () => void): void;
}

/** The parts of `process` from which Node makes its own `exit`. */
interface Exiting {
  _exiting: boolean;
  reallyExit(code: number): never;
}

declare const WebAssembly: Record<string, (...parts: unknown[]) => Promise<unknown>>;

const exitCode = (): number => Number(process.exitCode ?? 0);

/** Electron's ignores `process.exitCode` and the "exit" event. */
function exit(...code: [(number | string | null)?]): never {
  const internals = process as unknown as Exiting;
  if (code[0] !== undefined) process.exitCode = code[0] ?? undefined;
  if (!internals._exiting) {
    internals._exiting = true;
    process.emit("exit", exitCode());
  }
  return internals.reallyExit(exitCode());
}

function throwUncaught(error: unknown): void {
  process.nextTick(() => {
    throw error;
  });
}

/** Electron only warns of one. */
function throwUnhandledRejection(reason: unknown): void {
  if (process.listenerCount("unhandledRejection") > 1) return;
  if (reason instanceof Error) return throwUncaught(reason);
  const error = new Error(`A promise that nothing handles was rejected with ${inspect(reason)}`);
  throwUncaught(Object.assign(error, { name: "UnhandledPromiseRejection", code: "ERR_UNHANDLED_REJECTION" }));
}

/** V8 compiles on threads that the event loop does not know of. Node waits for those separately. */
function waitForWebAssembly(): void {
  for (const name of ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]) {
    const start = WebAssembly[name];
    WebAssembly[name] = async (...parts) => {
      const waiting = setInterval(() => {}, 60_000);
      try {
        return await start(...parts);
      } finally {
        clearInterval(waiting);
      }
    };
  }
}

function emitBeforeExit(): void {
  try {
    process.emit("beforeExit", exitCode());
  } catch (error) {
    throwUncaught(error);
  }
}

export function behaveAsNode(): void {
  process.exit = exit;
  syncBuiltinESMExports();
  // Electron's listener shows a dialog.
  process.removeAllListeners("uncaughtException");
  process.on("unhandledRejection", throwUnhandledRejection);
  waitForWebAssembly();

  const loop = { exports: {} as EventLoop };
  process.dlopen(loop, join(process.resourcesPath, "event-loop.node"));
  loop.exports.watch(emitBeforeExit, () => process.exit());
}
