// A file loads as its first series, as with tifffile.imread. Its other images are among that tensor's attributes.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { faultOf } from "../../torch/native/addon.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { noteStoredForm } from "../extras.ts";
import { flagOf, type Options } from "../format.ts";
import { neighbourOf } from "../io/neighbours.ts";
import { warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { withLabels } from "../labels.ts";
import { Unread, unread, warnOfUnread } from "../members.ts";
import { digestsOfTags } from "./digests.ts";
import { located } from "./geo.ts";
import { imageJSeries, isImageJ } from "./imagej.ts";
import { JpegReader } from "./jpeg.ts";
import { lsmSeries, scanImageSeries, scanImageSettings, stkSeries } from "./microscopes.ts";
import { isOme, namesInSet, parseOme } from "./ome-set.ts";
import { omeSeries } from "./ome.ts";
import { TiffFile } from "./pages.ts";
import { gathered, pyramidOf, type Pyramid } from "./pyramid.ts";
import { otherSeries, type Series } from "./series.ts";
import { isShaped, shapedSeries } from "./shaped.ts";
import { TAG } from "./tags.ts";
import { tensorOf } from "./tensors.ts";

/** By the first description that holds. */
function describedSeries(file: TiffFile): Series[] | undefined {
  const texts = file.pages[0].texts(TAG.ImageDescription);
  const [ome, imageJ, settings] = [texts.find(isOme), texts.find(isImageJ), scanImageSettings(file)];
  return (
    (texts.some(isShaped) ? shapedSeries(file) : undefined) ??
    (file.isLsm ? lsmSeries(file) : undefined) ??
    (ome ? omeSeries(file, ome) : undefined) ??
    (imageJ ? imageJSeries(file, imageJ) : undefined) ??
    (file.pages[0].count(TAG.MetaMorphPlanes) > 0 ? stkSeries(file) : undefined) ??
    (settings ? scanImageSeries(file, settings) : undefined)
  );
}

function pyramidsOf(file: TiffFile, isRaw: boolean): Pyramid[] {
  const described = (isRaw ? [] : (describedSeries(file) ?? [])).map(located).map(pyramidOf);
  const others = otherSeries(
    file,
    described.flatMap(({ base, levels }) => [base, ...levels]),
  );
  return gathered([...described, ...others.map((series) => ({ base: located(series), levels: [] }))]);
}

function orUnread<Value>(read: () => Value): Value | Unread {
  try {
    return read();
  } catch (error) {
    if (faultOf(error) === "stopped" || error instanceof TypeError) throw error;
    return unread((error as Error).message);
  }
}

/** Under their numbers in tifffile, where 0 is the one that they belong to. */
function numbered(name: string, values: readonly unknown[]): [string, object][] {
  return values.length > 0
    ? [[name, Object.fromEntries(values.map((value, index) => [index + 1, value]))]]
    : [];
}

export function readTiff(source: Source, options: Options): Tensor | object {
  const isRaw = flagOf(options, "raw", false);
  const file = new TiffFile(source);
  const pyramids = pyramidsOf(file, isRaw);
  if (pyramids.length === 0) throw new Error(file.damage ?? "none of its pages has an image");
  const jpegs = new JpegReader();
  const images = pyramids.map(({ base, levels }) =>
    [base, ...levels].map((series) => orUnread(() => tensorOf(series, jpegs))),
  );
  const [[first]] = images;
  if (first instanceof Unread && images.flat().every((image) => image instanceof Unread))
    throw new Error(first.__unread__);
  if (file.damage) warn(`${file.damage}, so any later pages may be missing`);
  noteStoredForm("tags", () => digestsOfTags(file));
  warnOfUnread({ series: images });

  // What is unread has no attributes, so it and they are members of an object.
  const withOthers = (image: Tensor | Unread, attributes: [string, object][]): object => {
    if (attributes.length === 0) return image;
    return image instanceof Unread
      ? { image, ...Object.fromEntries(attributes) }
      : withLabels(image, { attributes });
  };
  const rest = images.slice(1).map(([image, ...levels]) => withOthers(image, numbered("levels", levels)));
  if (rest.length > 0 && !(first instanceof Unread)) {
    const mayStack = pyramids[0].base.pages[0].layout === pyramids[1].base.pages[0].layout;
    warn(
      `this is the first of the file's ${images.length} series; the others are in its __attributes__.series` +
        (mayStack ? ". With { raw: true }, pages that are alike are stacked" : ""),
    );
  }
  return withOthers(first, [...numbered("levels", images[0].slice(1)), ...numbered("series", rest)]);
}

/** The other files of an OME-TIFF set. */
export function filesOfSet(source: Source): string[] {
  const description = new TiffFile(source, 1).pages[0].texts(TAG.ImageDescription).find(isOme);
  // Most files name only themselves, and their XML may take seconds to parse.
  const rest = description?.replaceAll(`FileName="${basename(source.path)}"`, "");
  const root = description && rest?.includes("FileName") ? parseOme(description) : "";
  if (typeof root === "string") return [];
  return namesInSet(root, source.path)
    .map((name) => neighbourOf(source, name))
    .filter((path) => existsSync(path));
}
