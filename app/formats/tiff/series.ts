// A series is the pages that make one array. The rules for finding them are those of Python's tifffile.
import { elementCount } from "../../protocol/view-geometry.ts";
import { areEqual, type Sizes } from "../../torch/layout/shape.ts";
import { warn } from "../io/progress.ts";
import { plainBytes, runOf } from "./chunks.ts";
import type { Layout } from "./layout.ts";
import type { Page, TiffFile } from "./pages.ts";
import { TAG } from "./tags.ts";

/** The positions along an axis. */
export type Scale = { readonly units?: string } & (
  { readonly start: number; readonly step: number } | { readonly values: readonly number[] }
);

export interface Series {
  readonly pages: readonly Page[];
  /** Where each page goes in the stack, in rising order, if some were never written. */
  readonly places?: readonly number[];
  /** Set if only the first page counts, and the other images follow its bytes. */
  readonly isRun?: boolean;
  readonly sizes: Sizes;
  readonly axes: readonly (string | null)[];
  readonly attributes?: Readonly<Record<string, unknown>>;
  readonly scales?: Readonly<Record<string, Scale | undefined>>;
}

export type Axis = readonly [name: string, size: number];

/** Nothing, unless the step is a length. */
export function evenScale(step: number, units?: string, start = 0): Scale | undefined {
  return step > 0 && Number.isFinite(step + start) ? { start, step, units } : undefined;
}

/** Axes of size 1 are left out, except the image's own two. */
export function squeezed(axes: readonly Axis[]): Pick<Series, "sizes" | "axes"> {
  const kept = axes.filter(([name, size]) => size !== 1 || name === "Y" || name === "X");
  return { sizes: kept.map(([, size]) => size), axes: kept.map(([name]) => (name === "Q" ? null : name)) };
}

export const axesOf = ({ axes, sizes }: Layout): Axis[] => axes.map((name, dim) => [name, sizes[dim]]);

export const stacked = (pages: readonly Page[]): Series => ({
  pages,
  ...squeezed([["I", pages.length], ...axesOf(pages[0].layout)]),
});

export const imageCount = ({ sizes, pages }: Series): number =>
  elementCount(sizes) / elementCount(pages[0].layout.stored) || 1;

/** Whether the pages can be one array, though they may be packed in different ways. */
export function areAlike(pages: readonly Page[]): boolean {
  const first = pages[0].layout;
  return pages.every(
    ({ layout }) =>
      layout === first ||
      (areEqual(layout.stored, first.stored) &&
        layout.bits === first.bits &&
        layout.sampleFormat === first.sampleFormat),
  );
}

/** Whether there is room for this many plain images from the page's own on. */
export function hasRun(page: Page, count: number): boolean {
  const start = runOf(page);
  return start !== undefined && start + count * plainBytes(page.layout) <= page.file.source.size;
}

/** A program that edits a file may keep a description that no longer holds. */
export function ignoreDescription(kind: string, reason: string): undefined {
  warn(`its ${kind} description was ignored, because ${reason}`);
}

/** For a description that claims more images than there are. */
export function lacksImages(file: TiffFile, kind: string, count: number): undefined {
  const [first] = file.pages;
  const hasOthers = file.pages.length === 1 && hasRun(first, 2) && plainBytes(first.layout) > 4096;
  if (!file.damage && !hasOthers)
    return ignoreDescription(kind, `the file lacks some of its ${count} images`);
  throw new Error(
    `it is cut short or damaged: some of the ${count} images in its ${kind} description are missing. ` +
      "Copy it again, or load it with { raw: true } for the pages that it has",
  );
}

/** The pages that no series has, stacked where they are packed alike. */
export function otherSeries(file: TiffFile, series: readonly Series[]): Series[] {
  const taken = new Set(series.flatMap(({ pages }) => pages));
  const groups = new Map<Layout, Page[]>();
  const add = (page: Page): void => {
    if (taken.has(page) || !page.has(TAG.ImageWidth)) return;
    const group = groups.get(page.layout);
    if (group) group.push(page);
    else groups.set(page.layout, [page]);
  };
  for (const page of file.pages) {
    add(page);
    page.children.forEach(add);
  }
  return [...groups.values()].map(stacked);
}
