// ImageJ's description of a hyperstack, in lines such as "frames=10".
import type { Page, TiffFile } from "./pages.ts";
import {
  areAlike,
  axesOf,
  evenScale,
  hasRun,
  ignoreDescription,
  lacksImages,
  squeezed,
  type Axis,
  type Scale,
  type Series,
} from "./series.ts";
import { TAG } from "./tags.ts";

const KIND = "ImageJ";
/** From the axis that changes fastest. */
const ORDERS = ["czt", "ctz", "zct", "ztc", "tcz", "tzc"];

type Fields = Record<string, string | number | boolean | undefined>;

export const isImageJ = (text: string): boolean => /^(ImageJ|SCIFIO)=/.test(text);

function valueOf(text: string): string | number | boolean {
  if (text !== "" && Number.isFinite(Number(text))) return Number(text);
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return text.replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function fieldsOf(text: string): Fields {
  const entries = text.split(/[\r\n]+/).flatMap((line) => {
    const equals = line.indexOf("=");
    return equals < 0
      ? []
      : [[line.slice(0, equals).trim(), valueOf(line.slice(equals + 1).trim())] as const];
  });
  return Object.fromEntries(entries);
}

function scalesOf(fields: Fields, page: Page): Series["scales"] {
  const text = (value: Fields[string]): string | undefined => (typeof value === "string" ? value : undefined);
  // An origin is counted in pixels.
  const along = (axis: string, step: number): Scale | undefined =>
    evenScale(
      step,
      text(fields[`${axis}unit`] ?? fields.unit),
      0 - Number(fields[`${axis}origin`] ?? 0) * step,
    );
  const isCalibrated = fields.unit !== undefined;
  return {
    T: evenScale(Number(fields.finterval), text(fields.tunit) ?? "s"),
    Z: along("z", Number(fields.spacing ?? (isCalibrated ? 1 : NaN))),
    Y: isCalibrated ? along("y", 1 / page.number(TAG.YResolution, NaN)) : undefined,
    X: isCalibrated ? along("x", 1 / page.number(TAG.XResolution, NaN)) : undefined,
  };
}

export function imageJSeries(file: TiffFile, description: string): Series[] | undefined {
  const fields = fieldsOf(description);
  const [first] = file.pages;
  const counts = ["channels", "slices", "frames", "images"].map((name) => Number(fields[name] ?? 1));
  if (!counts.every((count) => Number.isSafeInteger(count) && count > 0))
    return ignoreDescription(KIND, "one of its sizes is not a positive whole number");
  const [channels, slices, frames, images] = counts;

  // Bio-Formats counts the samples of a pixel as channels.
  const { stored } = first.layout;
  const areSamples = channels === stored[0] || (channels === stored[4] && images === slices * frames);
  const sizes: Record<string, number> = { c: areSamples ? 1 : channels, z: slices, t: frames };
  const described = sizes.c * slices * frames;
  // With no axes, it is a plain stack. Some writers get the number of images wrong.
  const undescribed = file.pages.length > 1 || channels > 1 ? file.pages.length : images;
  const count = described > 1 ? described : undescribed;
  const order = ORDERS.find((each) => each === String(fields.order).toLowerCase()) ?? ORDERS[0];
  const leading = order
    .split("")
    .map((name): Axis => [name.toUpperCase(), sizes[name]])
    .reverse();
  const own = axesOf(first.layout).map(([name, size], dim): Axis =>
    dim === 0 && stored[0] > 1 && areSamples ? ["C", size] : [name, size],
  );

  // Over 4 GB, ImageJ writes only the first page's tags.
  const pages = file.pages.slice(0, count);
  const isRun = pages.length < count;
  if (isRun && !((pages.length === 1 || file.damage) && hasRun(first, count)))
    return lacksImages(file, KIND, count);
  if (!areAlike(pages)) return ignoreDescription(KIND, "its pages differ in shape or type");
  const shape = squeezed([["I", count / described], ...leading, ...own]);
  return [{ pages, isRun, ...shape, attributes: { imagej: fields }, scales: scalesOf(fields, first) }];
}
