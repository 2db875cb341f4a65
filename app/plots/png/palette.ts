const PALETTE_LENGTH = 256;
/** Text is in these, and would otherwise lose to a heatmap's commoner colours. */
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
export function withPalette(pixels: Uint32Array): { data: Uint8Array; palette: number[][] } {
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
