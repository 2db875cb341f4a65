// Where a GeoTIFF's pixels lie on the map.
import type { Page } from "./pages.ts";
import type { Series } from "./series.ts";
import { TAG } from "./tags.ts";

const KEY = {
  modelType: 1024,
  rasterType: 1025,
  geographic: 2048,
  angularUnits: 2054,
  projected: 3072,
  linearUnits: 3076,
};
const [GEOGRAPHIC_MODEL, PIXEL_IS_POINT, USER_DEFINED, DEGREE] = [2, 2, 32767, 9102];
/** By their EPSG codes. */
const UNITS: Record<number, string | undefined> = {
  9001: "m",
  9002: "ft",
  9003: "US survey ft",
  9101: "rad",
  [DEGREE]: "degrees",
};

/** GDAL's marker for a missing value. It is a bigint only where a number would round it. */
export function noDataOf(page: Page): number | bigint | undefined {
  const text = page.texts(TAG.GdalNoData).at(0)?.replace(",", ".");
  if (!text) return undefined;
  const number = Number(text.replace(/inf$/i, "Infinity"));
  return /^-?\d{16,20}$/.test(text) && !Number.isSafeInteger(number) ? BigInt(text) : number;
}

/** The keys whose values are whole numbers. Each has four: its number, the tag that holds it, a count and the value. */
function keysOf(page: Page): Map<number, number> {
  const words = page.numbers(TAG.GeoKeyDirectory);
  const keys = new Map<number, number>();
  for (let at = 4; at + 4 <= words.length; at += 4)
    if (words[at + 1] === 0) keys.set(words[at], words[at + 3]);
  return keys;
}

/** In GDAL's order: x at the origin, per column and per row, and then the same for y. */
function transformOf(page: Page): number[] | undefined {
  const [scale, tie, matrix] = [TAG.ModelPixelScale, TAG.ModelTiepoint, TAG.ModelTransformation].map((tag) =>
    page.numbers(tag),
  );
  if (scale.length >= 2 && tie.length >= 6)
    return [tie[3] - tie[0] * scale[0], scale[0], 0, tie[4] + tie[1] * scale[1], 0, -scale[1]];
  return matrix.length === 16 ? [3, 0, 1, 7, 4, 5].map((place) => matrix[place]) : undefined;
}

/** The series with its place on the map, if its first page has one. */
export function located(series: Series): Series {
  const [page] = series.pages;
  const transform = transformOf(page);
  if (!transform && !page.has(TAG.GeoKeyDirectory)) return series;
  const keys = keysOf(page);
  const isGeographic = keys.get(KEY.modelType) === GEOGRAPHIC_MODEL;
  const code = keys.get(isGeographic ? KEY.geographic : KEY.projected);
  const attributes = { ...series.attributes, crs: code && code < USER_DEFINED ? `EPSG:${code}` : undefined };
  if (!transform) return { ...series, attributes };

  const [, xStep, xSkew, , ySkew, yStep] = transform;
  const shift = keys.get(KEY.rasterType) === PIXEL_IS_POINT ? 0.5 : 0;
  const [x, y] = [transform[0] - shift * (xStep + xSkew), transform[3] - shift * (yStep + ySkew)];
  const units =
    UNITS[isGeographic ? (keys.get(KEY.angularUnits) ?? DEGREE) : (keys.get(KEY.linearUnits) ?? 0)];
  const centres = {
    X: { start: x + xStep / 2, step: xStep, units },
    Y: { start: y + yStep / 2, step: yStep, units },
  };
  return {
    ...series,
    attributes: { ...attributes, geotransform: [x, xStep, xSkew, y, ySkew, yStep] },
    scales: xSkew === 0 && ySkew === 0 ? { ...series.scales, ...centres } : series.scales,
  };
}
