// Pieces of SVG, in the colours of white paper.
import { encode } from "fast-png";
import { rampTicks } from "../../drawing/side-ticks.ts";
import type { Ramp } from "../../protocol/figure.ts";

export const INK = "#25231f";
const MUTED = "#625e57";
export const RULE = "#e5e2dc";
export const FRAME = "#cbc7be";
export const ALARM = "#b4249a";
const FONT_SIZE = 11;

export interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly parts: readonly string[];
  /** Set when 256 colours would not do. */
  readonly isPhotograph?: boolean;
}

type Attributes = Readonly<Record<string, string | number>>;

function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ")
    .replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return `<${name}${written.join("")}>${children.join("")}</${name}>`;
}

/** An estimate, a little generous. */
export function textWidth(text: string, size = FONT_SIZE): number {
  return Math.ceil(text.length * size * 0.6);
}

/** Centred on `y`, and cut short to fit `mostWidth`. */
export function label(
  text: string,
  x: number,
  y: number,
  mostWidth: number,
  attributes: Attributes = {},
): string {
  const size = Number(attributes["font-size"] ?? FONT_SIZE);
  const fitting = Math.floor(mostWidth / (size * 0.55));
  const shown = text.length > fitting ? `${text.slice(0, fitting - 1)}…` : text;
  return element(
    "text",
    { x, y: y + size * 0.36, fill: MUTED, "font-size": size, ...attributes },
    escaped(shown),
  );
}

export function heading(title: string, centre: number, mostWidth: number): string {
  return label(title, centre, 16, mostWidth, { "text-anchor": "middle", "font-size": 13, fill: INK });
}

/** Stretches pixels over a box, without blurring them. */
export function bitmap(pixels: Uint32Array, width: number, height: number, box: Attributes): string {
  const png = encode({ width, height, data: new Uint8Array(pixels.buffer) }, { zlib: { level: 1 } });
  return element("image", {
    ...box,
    preserveAspectRatio: "none",
    "image-rendering": "optimizeSpeed",
    href: `data:image/png;base64,${Buffer.from(png).toString("base64")}`,
  });
}

export function svgText({ width, height, parts }: Drawing): string {
  return element("svg", { xmlns: "http://www.w3.org/2000/svg", width, height }, parts.join(""));
}

/** A line just outside a box. */
export function framed(box: { x: number; y: number; width: number; height: number }): string {
  const { x, y, width, height } = box;
  return element("rect", {
    x: x - 0.5,
    y: y - 0.5,
    width: width + 1,
    height: height + 1,
    stroke: FRAME,
    fill: "none",
  });
}

const WIDTH = 12;

/** Gives its parts, and where its labels end. */
export function colourBar(
  ramp: Ramp | undefined,
  x: number,
  y: number,
  height: number,
): { parts: string[]; right: number } {
  if (!ramp) return { parts: [], right: x };
  const { colours, range } = ramp;
  const ticks = rampTicks(range, height);
  const stops = colours.map((colour, at) =>
    element("stop", { offset: at / (colours.length - 1), "stop-color": colour.replaceAll(" ", ",") }),
  );
  const box = { x, y, width: WIDTH, height };
  return {
    parts: [
      element("linearGradient", { id: "ramp", x2: 0, y1: 1, y2: 0 }, ...stops),
      element("rect", { ...box, fill: "url(#ramp)" }),
      framed(box),
      ...ticks.map(({ text, fraction }) => label(text, x + WIDTH + 5, y + (1 - fraction) * height, Infinity)),
    ],
    right: x + WIDTH + 5 + Math.max(0, ...ticks.map(({ text }) => textWidth(text))),
  };
}
