import type { MapName } from "./colour-maps.ts";

/** The colour maps by matplotlib's names, and whether each runs the other way there. */
export const NAMED_MAPS = {
  viridis: ["viridis", false],
  magma: ["magma", false],
  cividis: ["cividis", false],
  gray: ["grey", false],
  grey: ["grey", false],
  RdBu: ["blueRed", true],
  PuOr: ["purpleOrange", true],
  BrBG: ["tealBrown", true],
} as const satisfies Record<string, readonly [MapName, boolean]>;

/** "_r" after a name reverses its map. */
export function mapNamed(name: string): { map: MapName; isReversed: boolean } | undefined {
  const base = name.replace(/_r$/, "");
  if (!Object.hasOwn(NAMED_MAPS, base)) return undefined;
  const [map, runsBack] = NAMED_MAPS[base as keyof typeof NAMED_MAPS];
  return { map, isReversed: runsBack === (base === name) };
}
