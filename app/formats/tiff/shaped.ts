// tifffile's own description, on the first page of each array that it has written.
import { elementCount } from "../../protocol/view-geometry.ts";
import { areEqual, shapeText } from "../../torch/layout/shape.ts";
import { isPlainObject } from "../../torch/members.ts";
import { parsePythonJson } from "../zarr/json.ts";
import type { Page, TiffFile } from "./pages.ts";
import { areAlike, hasRun, ignoreDescription, lacksImages, type Series } from "./series.ts";
import { TAG } from "./tags.ts";

/** So many come from a loop that wrote a movie frame by frame. */
const MOST_SERIES = 1000;
const KIND = "tifffile";

export const isShaped = (text: string): boolean =>
  text.startsWith("shape=") || (text.startsWith("{") && text.includes('"shape":'));

function descriptionOf(page: Page): (Record<string, unknown> & { shape: number[] }) | undefined {
  const text = page.texts(TAG.ImageDescription).find(isShaped);
  if (text === undefined) return undefined;
  let fields: unknown;
  try {
    fields = text.startsWith("{") ? parsePythonJson(text) : { shape: text.match(/\d+/g)?.map(Number) };
  } catch {
    return undefined;
  }
  if (!isPlainObject(fields) || !Array.isArray(fields.shape)) return undefined;
  const isSize = (size: unknown): size is number => Number.isSafeInteger(size) && (size as number) >= 0;
  return fields.shape.every(isSize) ? { ...fields, shape: fields.shape } : undefined;
}

function endsWith(sizes: readonly number[], end: readonly number[]): boolean {
  return sizes.length >= end.length && areEqual(sizes.slice(sizes.length - end.length), end);
}

/** Whether each of a page's dimensions is some of the shape's last ones, taken together. */
function canHold(page: readonly number[], shape: readonly number[]): boolean {
  let count = 1;
  const ends = new Set([1, ...shape.toReversed().map((size) => (count *= size))]);
  return page.every((_, dim) => ends.has(elementCount(page.slice(dim))));
}

function axesOf(given: unknown, shape: readonly number[], { layout }: Page): (string | null)[] {
  if (typeof given === "string" && given.length === shape.length)
    return given.split("").map((name) => (name === "Q" ? null : name));
  const leading = shape.length - (endsWith(shape, layout.sizes) ? layout.sizes.length : 0);
  return shape.map((_, dim) => (dim < leading ? null : layout.axes[dim - leading]));
}

export function shapedSeries(file: TiffFile): Series[] | undefined {
  const series: Series[] = [];
  for (let index = 0; index < file.pages.length;) {
    if (series.length === MOST_SERIES)
      return ignoreDescription(
        KIND,
        `it makes over ${MOST_SERIES} series; pages that are alike were stacked`,
      );
    const first = file.pages[index];
    const description = descriptionOf(first);
    if (!description) return ignoreDescription(KIND, `page ${index} gives no valid shape`);
    const { shape, axes, truncated, ...metadata } = description;
    const { sizes } = first.layout;
    const isEmpty = shape.includes(0) && sizes.includes(0);
    if (!isEmpty && (shape.includes(0) || !canHold(sizes, shape)))
      return ignoreDescription(
        KIND,
        `its shape ${shapeText(shape)} does not suit a page of ${shapeText(sizes)}`,
      );
    const count = isEmpty ? 1 : elementCount(shape) / elementCount(sizes);
    const pages = file.pages.slice(index, index + (truncated === true ? 1 : count));
    const isRun = pages.length < count;
    if (isRun && !((truncated === true || file.damage) && hasRun(first, count)))
      return lacksImages(file, KIND, count);
    if (!areAlike(pages)) return ignoreDescription(KIND, "its pages differ in shape or type");
    const attributes = Object.keys(metadata).length > 0 ? { metadata } : {};
    series.push({ pages, isRun, sizes: shape, axes: axesOf(axes, shape, first), attributes });
    index += pages.length;
  }
  return series;
}
