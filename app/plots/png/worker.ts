// Draws pictures on a thread of its own, so that neither the window nor a cell waits for one.
import { parentPort } from "node:worker_threads";
import type { Figure } from "../../protocol/figure.ts";
import { drawPng } from "./draw-png.ts";

export interface Job {
  readonly figure: Figure;
  readonly zoom: number;
}

export type Outcome = { readonly png: Uint8Array } | { readonly failure: string };

parentPort!.on("message", ({ figure, zoom }: Job) => {
  const answer = (outcome: Outcome): void => parentPort!.postMessage(outcome);
  drawPng(figure, zoom).then(
    (png) => answer({ png }),
    (error: Error) => answer({ failure: error.message }),
  );
});
