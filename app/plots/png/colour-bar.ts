import { rampTicks } from "../../drawing/side-ticks.ts";
import type { Ramp } from "../../protocol/figure.ts";
import { element, framed, label, textWidth } from "./svg.ts";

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
