// The descriptions that microscopes' own programs write: Zeiss's LSM, MetaMorph's STK and ScanImage's.
import { elementCount } from "../../protocol/view-geometry.ts";
import { areEqual } from "../../torch/layout/shape.ts";
import type { TiffFile } from "./pages.ts";
import {
  areAlike,
  axesOf,
  evenScale,
  hasRun,
  ignoreDescription,
  lacksImages,
  squeezed,
  type Axis,
  type Series,
} from "./series.ts";
import { TAG } from "./tags.ts";

/** By the type of scan. */
const LSM_AXES = ["ZCYX", "CZX", "CTX", "TCYX", "TCZX", "CTX", "TZCYX", "TZCYX", "CZX", "TCZX", "CTX"];
/** Where the record has each axis's size. Old records end before those of positions and mosaics. */
const LSM_SIZES: Record<string, number> = { X: 8, Y: 12, Z: 16, C: 20, T: 24, P: 264, M: 268 };
const SCANIMAGE_MAGIC = 0x07030301;

/** Each image is followed by its thumbnail. */
export function lsmSeries(file: TiffFile): Series[] | undefined {
  if (file.source.size > 2 ** 32)
    throw new Error(
      "it is an LSM file of over 4 GiB, whose offsets wrap; rewrite it with tifffile's lsm2bin or Fiji",
    );
  const [record] = file.pages[0].values(TAG.LsmInfo);
  const scan = record.length >= 120 ? LSM_AXES.at(record.readUInt16LE(88)) : undefined;
  if (!scan) return ignoreDescription("LSM", "its type of scan is unknown");
  const pages = file.pages.filter((_, index) => index % 2 === 0);
  const { sizes, stored } = pages[0].layout;
  const end = Math.min(record.length, record.readInt32LE(4));
  const sizeOf = (name: string): number =>
    LSM_SIZES[name] + 4 <= end ? Math.max(1, record.readInt32LE(LSM_SIZES[name])) : 1;
  const names = `MP${stored[4] > 1 ? `${scan.replace("C", "")}C` : scan}`.split("");
  const shape = squeezed(names.map((name) => [name, sizeOf(name)]));
  const count = elementCount(shape.sizes) / elementCount(sizes);
  if (count > pages.length && Number.isInteger(count)) return lacksImages(file, "LSM", count);
  const [whole, own] = [shape.sizes, sizes].map((each) => each.filter((size) => size !== 1));
  if (count !== pages.length || !areEqual(whole.slice(whole.length - own.length), own) || !areAlike(pages))
    return ignoreDescription("LSM", "its sizes do not suit its pages");
  const [X, Y, Z] = [40, 48, 56].map((at) => evenScale(record.readDoubleLE(at) * 1e6, "µm"));
  return [{ pages, ...shape, scales: { X, Y, Z, T: evenScale(record.readDoubleLE(112), "s") } }];
}

/** One page stands for all the planes. */
export function stkSeries(file: TiffFile): Series[] {
  const [first] = file.pages;
  const count = first.count(TAG.MetaMorphPlanes);
  if (count > 1 && !hasRun(first, count))
    throw new Error(
      `its ${count} MetaMorph planes are compressed or cut short; save it again as a plain TIFF stack`,
    );
  return [{ pages: [first], isRun: count > 1, ...squeezed([["I", count], ...axesOf(first.layout)]) }];
}

/** ScanImage's settings, which follow the header in lines such as "SI.hChannels.channelSave = [1;2]". */
export function scanImageSettings(file: TiffFile): string | undefined {
  const head = file.source.head(32);
  if (file.offsetBytes !== 8 || head.length < 32 || head.readUInt32LE(16) !== SCANIMAGE_MAGIC)
    return undefined;
  return file.read(32, head.readUInt32LE(24), "its ScanImage settings").toString().replaceAll("\0", "");
}

export function scanImageSeries({ pages }: TiffFile, settings: string): Series[] | undefined {
  const setting = (name: string): string => RegExp(`^SI\\.${name} = (.*)`, "m").exec(settings)?.[1] ?? "";
  const channels = setting("hChannels\\.channelSave").match(/\d+/g)?.length;
  if (!channels || !areAlike(pages)) return undefined;
  // It is Inf where the user stops the recording, and the last file of a long recording has fewer.
  const planned = Number(setting("hStackManager\\.framesPerSlice"));
  const frames = planned > 0 && pages.length % (planned * channels) === 0 ? planned : pages.length / channels;
  if (!Number.isInteger(frames)) return ignoreDescription("ScanImage", "its last frame lacks a channel");
  const leading: Axis[] = [
    ["Z", pages.length / frames / channels],
    ["T", frames],
    ["C", channels],
  ];
  const T = evenScale(Number(setting("hRoiManager\\.scanFramePeriod")), "s");
  const shape = squeezed([...leading, ...axesOf(pages[0].layout)]);
  return [{ pages, ...shape, attributes: { scanimage: settings }, scales: { T } }];
}
