// An engine behind a byte stream. Each message is its length in four bytes, and then its value as V8 serializes it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { deserialize, serialize } from "node:v8";
import { connect } from "../../protocol/calls.ts";
import type { Engine } from "../../protocol/engine.ts";

export function channelOver(input, output) {
  return {
    post(message) {
      const body = serialize(message);
      output.write(Buffer.concat([Buffer.from(Uint32Array.of(body.length).buffer), body]));
    },
    on(take) {
      let length;
      input.on("readable", () => {
        for (let bytes; (bytes = input.read(length ?? 4));) {
          if (length !== undefined) take(deserialize(bytes));
          length = length === undefined ? bytes.readUInt32LE() : undefined;
        }
      });
    },
  };
}

/** `server` is child.ts, bundled. */
export function spawnEngine(server: string, id: number): Engine {
  const child = spawn(process.execPath, [server, String(id)], { stdio: ["pipe", "pipe", "inherit"] });
  const listeners = new Set();
  const emit = (event) => listeners.forEach((listener) => listener(event));
  const remote = connect(channelOver(child.stdout, child.stdin), { emit });
  const exited = once(child, "exit").then(() => remote.disconnect("The engine has ended."));
  return {
    id,
    request: (name, payload) => remote.call("request", name, payload),
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close() {
      child.stdin.end();
      return exited;
    },
  };
}
