import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { encode } from "fast-png";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Figure } from "../../protocol/figure.ts";
import { drawChart } from "./draw-chart.ts";
import { drawImage } from "./draw-image.ts";
import { svgText } from "./svg.ts";

const PALETTE_LENGTH = 256;
/** Text is drawn in these greys. They are always in the palette, or a heatmap's commoner colours would crowd them out. */
const GREYS = Array.from({ length: 16 }, (_, level) => (0xff000000 + level * 0x111111) >>> 0);

function channelsOf(pixel: number): number[] {
  return [pixel & 0xff, (pixel >> 8) & 0xff, (pixel >> 16) & 0xff];
}

function distance(a: number[], b: number[]): number {
  return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;
}

/**
 * Opaque pixels as places in a palette, which makes a PNG about a third of the size. Each colour that joins the
 * palette is the one that it serves worst so far, so a lone NaN keeps its own.
 */
function withPalette(pixels: Uint32Array): { data: Uint8Array; palette: number[][] } {
  const counts = new Map(GREYS.map((grey) => [grey, 1]));
  for (const pixel of pixels) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  const colours = [...counts].map(([pixel, count]) => ({
    pixel,
    channels: channelsOf(pixel),
    weight: Math.sqrt(count),
    error: Infinity,
    place: 0,
  }));
  const palette: number[][] = [];
  let worst = colours[0];
  while (palette.length < PALETTE_LENGTH && worst.error > 0) {
    const { channels } = palette.length < GREYS.length ? colours[palette.length] : worst;
    for (const colour of colours) {
      const error = colour.weight * distance(colour.channels, channels);
      if (error < colour.error) Object.assign(colour, { error, place: palette.length });
    }
    palette.push(channels);
    worst = colours.reduce((a, b) => (b.error > a.error ? b : a));
  }
  const places = new Map(colours.map(({ pixel, place }) => [pixel, place]));
  const data = new Uint8Array(pixels.length);
  for (let at = 0; at < data.length; at++) data[at] = places.get(pixels[at])!;
  return { data, palette };
}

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
