// A series as a tensor, with its labels.
import { elementCount } from "../../protocol/view-geometry.ts";
import { fromNested } from "../../torch/elements/nested.ts";
import { shapeText } from "../../torch/layout/shape.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { joined, type Part } from "../encoded/joined.ts";
import { evenCoordinates, withLabels } from "../labels.ts";
import { withStoredAs } from "../stored-as.ts";
import { noDataOf } from "./geo.ts";
import type { JpegReader } from "./jpeg.ts";
import type { Layout } from "./layout.ts";
import { compressionName } from "./packing.ts";
import type { Page } from "./pages.ts";
import { imageCount, type Series } from "./series.ts";
import { reshaped, stackOf, type Stack } from "./stack.ts";
import { TAG } from "./tags.ts";

/** Pages that are in several files, or are packed in several ways, or have gaps between them. */
function joinedStack(series: Series, jpegs: JpegReader): Stack {
  const { pages, places } = series;
  const groups = new Map<Layout, { pages: Page[]; places: number[] }>();
  for (const [index, page] of pages.entries()) {
    const group = groups.get(page.layout) ?? { pages: [], places: [] };
    groups.set(page.layout, group);
    group.pages.push(page);
    group.places.push(places?.[index] ?? index);
  }
  const length = elementCount(pages[0].layout.stored);
  const parts: Part[] = [];
  for (const group of groups.values()) {
    const { tensor } = stackOf(group.pages, group.pages.length, jpegs);
    for (let start = 0, end = 1; start < group.pages.length; start = end++) {
      while (group.places[end] === group.places[end - 1] + 1) end++;
      const run = viewOf(tensor, [end - start, length], [length, 1], tensor.offset + start * length);
      parts.push({ tensor: run, start: [group.places[start], 0] });
    }
  }
  return { tensor: joined([imageCount(series), length], parts[0].tensor.dtype, parts) };
}

/** What a page's tags say of its values. */
function attributesOf(page: Page): Record<string, unknown> {
  const [colours, orientation] = [page.numbers(TAG.ColorMap), page.number(TAG.Orientation, 1)];
  const hasColours = colours.length > 0 && colours.length % 3 === 0;
  return {
    colormap: hasColours
      ? reshaped(fromNested(Uint16Array.from(colours), null), [3, colours.length / 3])
      : undefined,
    orientation: orientation === 1 ? undefined : orientation,
    nodata: noDataOf(page),
    gdal_metadata: page.texts(TAG.GdalMetadata).at(0),
  };
}

function coordinatesOf({ axes, sizes, scales = {} }: Series): [string, () => Tensor][] {
  return Object.entries(scales).flatMap(([name, scale]): [string, () => Tensor][] => {
    const size = sizes[axes.indexOf(name)] as number | undefined;
    if (!scale || size === undefined) return [];
    if ("step" in scale) return [[name, evenCoordinates(size, scale.start, scale.step, scale.units)]];
    const make = (): Tensor => withLabels(fromNested(scale.values, "float64"), { units: scale.units });
    return scale.values.length === size ? [[name, make]] : [];
  });
}

export function tensorOf(series: Series, jpegs: JpegReader): Tensor {
  const { pages, sizes, axes } = series;
  const { layout } = pages[0];
  const { tensor: elements, bytes } = series.isRun
    ? stackOf([pages[0]], imageCount(series), jpegs)
    : series.places || pages.some((page) => page.layout !== layout)
      ? joinedStack(series, jpegs)
      : stackOf(pages, pages.length, jpegs);
  const tensor = reshaped(elements, sizes);
  if (bytes !== undefined) {
    const chunks = `${layout.isTiled ? "tiles" : "strips"} of ${shapeText(layout.chunk.slice(2, 4))}`;
    withStoredAs(tensor, { type: `${compressionName(layout)}, in ${chunks}`, bytes });
  }
  const attributes = Object.entries({ ...attributesOf(pages[0]), ...series.attributes });
  return withLabels(tensor, {
    attributes: attributes.filter(([, value]) => value !== undefined),
    dimensions: axes.some((name) => name !== null) ? axes : undefined,
    coordinates: coordinatesOf(series),
  });
}
