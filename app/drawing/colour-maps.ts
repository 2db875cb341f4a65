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
  /** A quiet one, since a mask may fill half of a picture. */
  readonly negativeInfinity: string;
  /** Zero and below, on a logarithmic scale. */
  readonly nonPositive: string;
}

/** A picture also has a bright colour for a -Inf with few others nearby. */
export interface PictureMarks extends Marks {
  readonly loneNegativeInfinity: string;
}

export interface ColourMap {
  readonly label: string;
  readonly isDiverging: boolean;
  readonly colourAt: (fraction: number) => string;
  /** Takes its place in the dark theme. */
  readonly darkColourAt?: (fraction: number) => string;
  readonly marks: PictureMarks;
  readonly darkNegativeInfinity: string;
}

/** The colour of -Inf in the light theme and in the dark one. */
type Mask = readonly [light: string, dark: string];

const GREY_MASK: Mask = ["#c2c2c2", "#544d48"];

const MARKS = {
  nan: "#ff1fd6",
  positiveInfinity: "#ff2a14",
  loneNegativeInfinity: "#1fe6ff",
  nonPositive: "#8c8680",
};
const DIVERGING_MARKS = {
  nan: MARKS.nan,
  positiveInfinity: "#f5e600",
  loneNegativeInfinity: "#14d63c",
  nonPositive: "#808080",
};

function sequential(
  label: string,
  colourAt: ColourMap["colourAt"],
  [negativeInfinity, darkNegativeInfinity]: Mask,
  marks?: Partial<PictureMarks>,
): ColourMap {
  const all = { ...MARKS, negativeInfinity, ...marks };
  return { label, isDiverging: false, colourAt, marks: all, darkNegativeInfinity };
}

/** d3's diverging maps are warm at their low end. */
function diverging(label: string, warmFirst: ColourMap["colourAt"], mask: Mask): ColourMap {
  return { ...sequential(label, (at) => warmFirst(1 - at), mask, DIVERGING_MARKS), isDiverging: true };
}

/** Zero has the colour of the dark page, as it has that of the light one in the light theme. */
const darkBlueRed = scaleLinear(
  [0, 0.15, 0.32, 0.5, 0.68, 0.85, 1],
  ["#b3dcff", "#4d9fe6", "#27598c", "#232326", "#8c3a2b", "#e56b4a", "#ffc4a8"],
);

export const COLOUR_MAPS = {
  viridis: sequential("Viridis", interpolateViridis, GREY_MASK),
  magma: sequential("Magma", interpolateMagma, GREY_MASK, {
    nan: "#14e63c",
    positiveInfinity: "#1fe6ff",
    loneNegativeInfinity: "#1f7bff",
  }),
  cividis: sequential("Cividis", interpolateCividis, ["#afbcd9", "#1b5b42"], { nonPositive: "#1f8a4c" }),
  grey: sequential("Grey", (at) => interpolateGreys(1 - at), ["#cbb781", "#66511f"], {
    nonPositive: "#2f55b8",
  }),
  blueRed: { ...diverging("Blue–red", interpolateRdBu, ["#95ab8c", "#375839"]), darkColourAt: darkBlueRed },
  purpleOrange: diverging("Purple–orange", (at) => interpolatePuOr(1 - at), ["#8db49a", "#4c4c4c"]),
  tealBrown: diverging("Teal–brown", interpolateBrBG, ["#c0a3ba", "#5c4c50"]),
} satisfies Record<string, ColourMap>;

export type MapName = keyof typeof COLOUR_MAPS;

export function inTheme(map: ColourMap, isDark: boolean): ColourMap {
  return isDark ? { ...map, marks: { ...map.marks, negativeInfinity: map.darkNegativeInfinity } } : map;
}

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
