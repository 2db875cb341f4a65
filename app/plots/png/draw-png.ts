import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { encode } from "fast-png";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Figure } from "../../protocol/figure.ts";
import { drawChart } from "./draw-chart.ts";
import { drawImage } from "./draw-image.ts";
import { withPalette } from "./palette.ts";
import { svgText } from "./svg.ts";

const SCRIPTS = ["latin", "latin-ext", "greek", "cyrillic"];

function readPackaged(name: string): Promise<Buffer> {
  return readFile(createRequire(import.meta.url).resolve(name));
}

/** Gives the fonts. None is the system's, so that every machine draws the same bytes. */
async function prepare(): Promise<Buffer[]> {
  await initWasm(await readPackaged("@resvg/resvg-wasm/index_bg.wasm"));
  return Promise.all(
    SCRIPTS.map((script) =>
      readPackaged(`@fontsource-variable/inter/files/inter-${script}-wght-normal.woff2`),
    ),
  );
}

let fonts: Promise<Buffer[]> | undefined;

/** A figure on white, `zoom` times the size at which a notebook stores it. */
export async function drawPng(figure: Figure, zoom: number): Promise<Uint8Array> {
  const drawing = await (figure.kind === "image" ? drawImage(figure, zoom) : drawChart(figure));
  const fontBuffers = await (fonts ??= prepare());
  const rasteriser = new Resvg(svgText(drawing), {
    background: "white",
    fitTo: { mode: "zoom", value: zoom },
    font: { fontBuffers },
  });
  const rendered = rasteriser.render();
  const { width, height, pixels } = rendered;
  rendered.free();
  rasteriser.free();
  if (drawing.isPhotograph || zoom > 1)
    return encode({ width, height, data: pixels }, { zlib: { level: 6 } });
  return encode(
    { width, height, channels: 1, ...withPalette(new Uint32Array(pixels.buffer)) },
    { zlib: { level: 9 } },
  );
}
