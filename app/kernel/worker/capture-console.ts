import { Console } from "node:console";
import { StringDecoder } from "node:string_decoder";

/**
 * Diverts this thread's standard streams and its console. A worker's own streams wait for the main thread to
 * acknowledge each write, which a synchronous loop never gets to hear.
 */
export function captureConsole(write: (stream: "stdout" | "stderr", text: string) => void): void {
  for (const stream of ["stdout", "stderr"] as const) {
    const decoder = new StringDecoder();
    process[stream].write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      write(stream, typeof chunk === "string" ? chunk : decoder.write(chunk));
      const callback = rest.at(-1);
      if (typeof callback === "function") process.nextTick(callback, null);
      return true;
    };
  }
  // A console that ignores errors passes a callback with each line, and those would pile up during a loop.
  const { stdout, stderr } = process;
  const direct = new Console({ stdout, stderr, ignoreErrors: false, colorMode: false });
  Object.assign(console, Object.fromEntries(Object.entries(direct)));
}
