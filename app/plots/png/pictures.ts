import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type { Figure } from "../../protocol/figure.ts";
import type { Job, Outcome } from "./worker.ts";

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function draw(job: Job): Promise<string> {
  const thread = (worker ??= new Worker(createRequire(import.meta.url).resolve("#picture-worker")).on(
    "error",
    () => (worker = undefined),
  ));
  thread.ref();
  thread.postMessage(job);
  const [outcome] = (await once(thread, "message")) as [Outcome];
  thread.unref();
  if ("failure" in outcome) throw new Error(outcome.failure);
  return Buffer.from(outcome.png).toString("base64");
}

/** A figure as a PNG in base64, from a thread that starts on first use. The same values give the same bytes. */
export function pictureOf(figure: Figure, zoom = 1): Promise<string> {
  const picture = queue.then(() => draw({ figure, zoom }));
  queue = picture.catch(() => undefined);
  return picture;
}
