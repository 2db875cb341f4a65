import type { Figure } from "../../protocol/figure.ts";
import { Service } from "../../workers/service.ts";
import type { PictureFunctions } from "./worker.ts";

let service: Service<PictureFunctions> | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function draw(figure: Figure, zoom: number): Promise<string> {
  if (!service) {
    service = new Service("#picture-worker");
    void service.ended.then(() => (service = undefined));
  }
  return Buffer.from(await service.call("drawPng", figure, zoom)).toString("base64");
}

/** A figure as a PNG in base64, from a thread that starts on first use. The same values give the same bytes. */
export function pictureOf(figure: Figure, zoom = 1): Promise<string> {
  const picture = queue.then(() => draw(figure, zoom));
  queue = picture.catch(() => undefined);
  return picture;
}
