import { rgb } from "d3-color";
import { scaleLinear } from "d3-scale";
import {
  interpolateBrBG,
  interpolateCividis,
  interpolateGreys,
  interpolateMagma,
  interpolatePuOr,
  interpolateRdBu,
  interpolateViridis,
} from "d3-scale-chromatic";

/** The colours of values that have no place on a scale. Each is far from every colour of its map. */
export interface Marks {
  readonly nan: string;
  readonly positiveInfinity: string;
  readonly negativeInfinity: string;
  /** Zero and below, on a logarithmic scale. */
  readonly nonPositive: string;
}

export interface ColourMap {
  readonly label: string;
  readonly isDiverging: boolean;
  readonly colourAt: (fraction: number) => string;
  /** Takes its place in the dark theme. */
  readonly darkColourAt?: (fraction: number) => string;
  readonly marks: Marks;
}

const MARKS: Marks = {
  nan: "#ff1fd6",
  positiveInfinity: "#ff2a14",
  negativeInfinity: "#1fe6ff",
  nonPositive: "#a8a29e",
};
const DIVERGING_MARKS: Marks = {
  nan: MARKS.nan,
  positiveInfinity: "#f5e600",
  negativeInfinity: "#14d63c",
  nonPositive: "#808080",
};

function sequential(label: string, colourAt: ColourMap["colourAt"], marks?: Partial<Marks>): ColourMap {
  return { label, isDiverging: false, colourAt, marks: { ...MARKS, ...marks } };
}

/** d3's diverging maps are warm at their low end. */
function diverging(label: string, warmFirst: ColourMap["colourAt"]): ColourMap {
  return { label, isDiverging: true, colourAt: (at) => warmFirst(1 - at), marks: DIVERGING_MARKS };
}

/** Zero has the colour of the dark page, as it has that of the light one in the light theme. */
const darkBlueRed = scaleLinear(
  [0, 0.15, 0.32, 0.5, 0.68, 0.85, 1],
  ["#b3dcff", "#4d9fe6", "#27598c", "#232326", "#8c3a2b", "#e56b4a", "#ffc4a8"],
);

export const COLOUR_MAPS = {
  viridis: sequential("Viridis", interpolateViridis),
  magma: sequential("Magma", interpolateMagma, {
    nan: "#14e63c",
    positiveInfinity: "#1fe6ff",
    negativeInfinity: "#1f7bff",
  }),
  cividis: sequential("Cividis", interpolateCividis, { nonPositive: "#1f8a4c" }),
  grey: sequential("Grey", (at) => interpolateGreys(1 - at), { nonPositive: "#2f55b8" }),
  blueRed: { ...diverging("Blue–red", interpolateRdBu), darkColourAt: darkBlueRed },
  purpleOrange: diverging("Purple–orange", (at) => interpolatePuOr(1 - at)),
  tealBrown: diverging("Teal–brown", interpolateBrBG),
} satisfies Record<string, ColourMap>;

export type MapName = keyof typeof COLOUR_MAPS;

/** A colour as a Uint32Array over ImageData holds it. */
export function pixelOfColour(colour: string): number {
  const { r, g, b } = rgb(colour);
  return (0xff000000 | (b << 16) | (g << 8) | r) >>> 0;
}

export function colourOfPixel(pixel: number): string {
  return `rgb(${pixel & 0xff} ${(pixel >> 8) & 0xff} ${(pixel >> 16) & 0xff})`;
}

/** Odd, so that one entry is the very middle. */
const TABLE_SIZE = 1025;
const tables = new Map<ColourMap["colourAt"], Uint32Array>();

/** A map's pixels, evenly spaced from its low end to its high end. */
export function lookupTable(map: ColourMap, isDark: boolean): Uint32Array {
  const colourAt = (isDark && map.darkColourAt) || map.colourAt;
  const table =
    tables.get(colourAt) ??
    Uint32Array.from({ length: TABLE_SIZE }, (_, entry) => pixelOfColour(colourAt(entry / (TABLE_SIZE - 1))));
  tables.set(colourAt, table);
  return table;
}
