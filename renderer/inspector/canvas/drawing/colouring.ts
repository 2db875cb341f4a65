import { COLOUR_MAPS, inTheme, pixelOfColour } from "../../../../app/drawing/colour-maps.ts";
import type { ColourScale } from "../../../../app/drawing/colour-scale.ts";
import { paintMarks } from "../../../../app/drawing/marked-bins.ts";
import type { Overview } from "../../../../app/protocol/scans.ts";
import { themeValue } from "../../../ui/theme.ts";
import type { CanvasStyle } from "../style.ts";

/** How bins become pixels. Colours are cached by this object's identity, so any change makes a new one. */
export interface Colouring {
  readonly scale: ColourScale | undefined;
  readonly mixChannels: CanvasStyle["mixChannels"];
  readonly isDark: boolean;
}

/** Mixed channels give one layer of pixels. Otherwise there is one for each layer of bins. */
export interface Coloured {
  readonly pixels: Uint32Array;
  /** The non-finite pixels with few others nearby, which get a ring because they are easy to miss. */
  readonly lone: readonly number[];
}

function colour(bins: Overview, { scale, mixChannels, isDark }: Colouring): Coloured {
  const { flags, shape } = bins;
  const pixels = new Uint32Array(mixChannels ? shape[1] * shape[2] : flags.length);
  if (!scale) pixels.fill(pixelOfColour(themeValue("code")));
  else if (mixChannels) mixChannels(bins, scale, pixels);
  else for (let bin = 0; bin < flags.length; bin++) pixels[bin] = scale.pixelOf(scale.valueOf(bins, bin));

  const { marks } = scale?.map ?? inTheme(COLOUR_MAPS.viridis, isDark);
  return { pixels, lone: paintMarks(bins, marks, pixels) };
}

const cache = new WeakMap<Overview, { colouring: Colouring; coloured: Coloured }>();

export function colouredOf(bins: Overview, colouring: Colouring): Coloured {
  if (cache.get(bins)?.colouring !== colouring)
    cache.set(bins, { colouring, coloured: colour(bins, colouring) });
  return cache.get(bins)!.coloured;
}
