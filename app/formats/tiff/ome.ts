// OME-TIFF, in which XML gives each image's axes, and the page that holds each of its planes.
import type { XmlElement } from "@rgrove/parse-xml";
import { elementCount } from "../../protocol/view-geometry.ts";
import { warn } from "../io/progress.ts";
import { childrenOf, isOwn, openSet, parseOme } from "./ome-set.ts";
import type { Page, TiffFile } from "./pages.ts";
import {
  areAlike,
  axesOf,
  evenScale,
  ignoreDescription,
  lacksImages,
  squeezed,
  type Axis,
  type Scale,
  type Series,
} from "./series.ts";

const KIND = "OME";
/** tifffile's letters for the axes that a Modulo annotation folds into Z, C or T. */
const MODULO_AXES = new Map([
  ["angle", "A"],
  ["phase", "P"],
  ["tile", "R"],
  ["lifetime", "H"],
  ["lambda", "E"],
]);
/** How often each page may be named, on average. */
const MOST_USES = 16;

/** The description does not suit the pages. */
class Mismatch extends Error {}

function whole({ attributes }: XmlElement, name: string, byDefault = NaN): number {
  const value = Number(attributes[name] ?? byDefault);
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw new Mismatch(`its ${name} is not a whole number`);
}

function scalesOf(pixels: XmlElement): Series["scales"] {
  const attributes: Record<string, string | undefined> = pixels.attributes;
  const physical = (axis: string): Scale | undefined =>
    evenScale(Number(attributes[`PhysicalSize${axis}`]), attributes[`PhysicalSize${axis}Unit`] ?? "µm");
  const planes = childrenOf(pixels, "Plane").filter((plane) => "DeltaT" in plane.attributes);
  // The first plane of a time point gives its time.
  const times = new Map(
    planes.toReversed().map(({ attributes }) => [Number(attributes.TheT), attributes.DeltaT]),
  );
  const values = Array.from(times.keys(), (_, index) => Number(times.get(index)));
  const T =
    values.length === Number(attributes.SizeT) && values.length > 0 && values.every(Number.isFinite)
      ? { values, units: planes[0].attributes.DeltaTUnit || "s" }
      : evenScale(Number(attributes.TimeIncrement), attributes.TimeIncrementUnit ?? "s");
  return { T, Z: physical("Z"), Y: physical("Y"), X: physical("X") };
}

/** By the annotation's ID, the axis that is folded into each of Z, C and T. */
function modulosOf(root: XmlElement): Map<string, Map<string, Axis>> {
  const annotations = childrenOf(root, "StructuredAnnotations")
    .flatMap((all) => childrenOf(all, "XMLAnnotation"))
    .filter(({ attributes }) => String(attributes.Namespace).endsWith("modulo"));
  const foldedInto = (modulo: XmlElement, axis: string): [string, Axis][] =>
    childrenOf(modulo, `ModuloAlong${axis}`).map((along) => {
      const { Type, Start, End, Step = "1" } = along.attributes as Record<string, string | undefined>;
      const steps = Math.round((Number(End) - Number(Start)) / Number(Step));
      const size = Start === undefined ? childrenOf(along, "Label").length : steps + 1;
      return [axis, [MODULO_AXES.get(Type ?? "") ?? "Q", size]];
    });
  return new Map(
    annotations.map((annotation) => {
      const modulos = childrenOf(annotation, "Value").flatMap((value) => childrenOf(value, "Modulo"));
      const folded = modulos.flatMap((modulo) => ["Z", "C", "T"].flatMap((axis) => foldedInto(modulo, axis)));
      return [annotation.attributes.ID, new Map(folded)];
    }),
  );
}

class OmeReader {
  readonly #modulos: Map<string, Map<string, Axis>>;
  readonly #isOwn: (data: XmlElement) => boolean;
  #usesLeft: number;

  constructor(
    private readonly file: TiffFile,
    root: XmlElement,
    private readonly others: ReadonlyMap<string, TiffFile>,
  ) {
    this.#modulos = modulosOf(root);
    this.#isOwn = isOwn(root, file.source.path);
    this.#usesLeft = MOST_USES * [file, ...others.values()].reduce((sum, { pages }) => sum + pages.length, 0);
  }

  #fileOf(data: XmlElement): TiffFile {
    const file = this.#isOwn(data)
      ? this.file
      : this.others.get(childrenOf(data, "UUID")[0].attributes.FileName);
    if (!file) throw new Mismatch("it refers to another file without its name");
    return file;
  }

  /** The page at each place in the stack. */
  #planes(list: readonly XmlElement[], axes: readonly Axis[]): Map<number, Page> {
    const planes = new Map<number, Page>();
    const count = elementCount(axes.map(([, size]) => size));
    for (const data of list) {
      const file = this.#fileOf(data);
      const firsts = axes.map(([name]) => whole(data, `First${name}`, 0));
      // ImageJ leaves such entries when it crops a stack.
      if (firsts.some((first, dim) => first >= axes[dim][1])) continue;
      const place = firsts.reduce((sum, first, dim) => sum * axes[dim][1] + first, 0);
      const start = whole(data, "IFD", 0);
      const length = whole(
        data,
        "PlaneCount",
        whole(data, "NumPlanes", "IFD" in data.attributes ? 1 : count),
      );
      const pages = file.pages.slice(start, start + Math.min(length, count - place));
      if ((this.#usesLeft -= pages.length) < 0) throw new Mismatch("it names the same pages again and again");
      for (const [index, page] of pages.entries()) planes.set(place + index, page);
    }
    return planes;
  }

  /** Nothing for an image that has no pages. */
  series(image: XmlElement): Series[] {
    const [pixels] = childrenOf(image, "Pixels") as (XmlElement | undefined)[];
    const list = pixels ? childrenOf(pixels, "TiffData") : [];
    if (!pixels || list.length === 0) return [];
    const order = String(pixels.attributes.DimensionOrder);
    if (!order.startsWith("XY") || order.split("").sort().join("") !== "CTXYZ")
      throw new Mismatch("its DimensionOrder is not valid");
    const channels = childrenOf(pixels, "Channel");
    const model = this.#fileOf(list[0]).pages.at(whole(list[0], "IFD", 0))?.layout.stored;
    const samples = model ? model[0] * model[4] : 1;
    const leading = order
      .slice(2)
      .split("")
      .reverse()
      .map((name): Axis => [name, whole(pixels, `Size${name}`) / (name === "C" ? samples : 1)]);
    const count = elementCount(leading.map(([, size]) => size));
    if (!leading.every(([, size]) => Number.isInteger(size)) || !Number.isSafeInteger(count))
      throw new Mismatch("its sizes do not suit its pages");

    const planes = [...this.#planes(list, leading)].sort(([a], [b]) => a - b);
    const pages = planes.map(([, page]) => page);
    const damaged =
      planes.length < count && list.map((data) => this.#fileOf(data)).find(({ damage }) => damage);
    if (damaged) lacksImages(damaged, KIND, count);
    if (pages.length === 0) return [];
    const { layout } = pages[0];
    const [, depth, height, width] = layout.stored;
    if (
      !areAlike(pages) ||
      depth !== 1 ||
      height !== whole(pixels, "SizeY") ||
      width !== whole(pixels, "SizeX")
    )
      throw new Mismatch("its sizes do not suit its pages");
    if (pages.length < count)
      warn(`${count - pages.length} of an image's ${count} planes are not in the file, and are 0`);

    const folded = childrenOf(image, "AnnotationRef")
      .map(({ attributes }) => this.#modulos.get(attributes.ID))
      .find((each) => each !== undefined);
    const unfolded = leading.flatMap(([name, size]): Axis[] => {
      const inner = folded?.get(name);
      return inner && inner[1] > 0 && size % inner[1] === 0
        ? [[name, size / inner[1]], inner]
        : [[name, size]];
    });
    const names = channels.flatMap(({ attributes }) => attributes.Name || []);
    return [
      {
        pages,
        places: pages.length < count ? planes.map(([place]) => place) : undefined,
        ...squeezed([...unfolded, ...axesOf(layout)]),
        attributes: {
          name: image.attributes.Name,
          channels: names.length > 0 && names.length === channels.length ? names : undefined,
        },
        scales: scalesOf(pixels),
      },
    ];
  }
}

export function omeSeries(file: TiffFile, description: string): Series[] | undefined {
  const root = parseOme(description);
  if (typeof root === "string") return ignoreDescription(KIND, root);
  if (childrenOf(root, "BinaryOnly").length > 0)
    return ignoreDescription(
      KIND,
      "it is only a part of a set; for the whole, open the TIFF file that describes the set",
    );
  const others = openSet(root, file.source);
  if (typeof others === "string") return ignoreDescription(KIND, others);
  try {
    const reader = new OmeReader(file, root, others);
    const series = childrenOf(root, "Image").flatMap((image) => reader.series(image));
    return series.length > 0 ? series : undefined;
  } catch (error) {
    if (error instanceof Mismatch) return ignoreDescription(KIND, error.message);
    throw error;
  }
}
