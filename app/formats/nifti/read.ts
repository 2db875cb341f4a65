// A volume is one file, or a pair of .hdr and .img files. Any of them may be compressed with gzip.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Tensor } from "../../torch/tensor.ts";
import { inflated, inflatedSize } from "../encoded/inflate.ts";
import { noteBytesAfter, withExtras, type Extras } from "../extras.ts";
import { neighbourOf, readNeighbours } from "../io/neighbours.ts";
import type { Source } from "../io/source.ts";
import { withStoredAs } from "../stored-as.ts";
import { readHeader, type Header } from "./header.ts";
import { readExtensions, withHeader } from "./labels.ts";
import { isGzip } from "./signature.ts";
import { readVoxels, scalingOf, typeOf, voxelBytes } from "./voxels.ts";

const PAIR = /\.(hdr|img)(\.gz)?$/i;

/** The voxels in an .img file may start with any bytes. */
const isPacked = (source: Source): boolean => !/\.img$/i.test(source.path) && isGzip(source.head(3));

/** The file's bytes, of which `size` are wanted. */
function unpacked(source: Source, size: number, isPrefix = false): Source {
  return isPacked(source)
    ? inflated(source, { wrapper: "gzip", size, name: "the volume", isPrefix })
    : source;
}

/** A gzip file ends with the size of its last member's contents, modulo 2^32. */
const statedSize = (source: Source): number => source.readBytes(source.size - 4, 4, "its end").readUInt32LE();

const headerOf = (source: Source): Header => readHeader((length) => unpacked(source, length, true));

/** The name of the pair's other file, in the same case. It is compressed if this one is, unless only the other kind exists. */
function otherName(source: Source): string | undefined {
  const name = basename(source.path);
  const [ending, kind, gzip] = (PAIR.exec(name) ?? []) as (string | undefined)[];
  if (!ending || !kind) return undefined;
  const other = kind.toLowerCase() === "hdr" ? "img" : "hdr";
  const plain = `${name.slice(0, -ending.length)}.${kind === kind.toUpperCase() ? other.toUpperCase() : other}`;
  const names = gzip ? [plain + gzip, plain] : [plain, `${plain}.gz`];
  return names.find((each) => existsSync(neighbourOf(source, each))) ?? names[0];
}

export function otherOfPair(source: Source): string[] {
  const name = otherName(source);
  return (name === undefined ? [] : [neighbourOf(source, name)]).filter((path) => existsSync(path));
}

/** An offset within the header is taken to mean its end. */
const startOf = ({ fields }: Header, earliest: number): number =>
  Math.max(Math.trunc(fields.vox_offset), earliest);

/** The voxels, and the bytes before them. */
function readImage(header: Header, source: Source, earliest = 0): [voxels: Tensor, before: Source] {
  const start = startOf(header, earliest);
  if (!Number.isSafeInteger(start) || header.fields.vox_offset < 0)
    throw new Error("its vox_offset is not valid");
  const length = voxelBytes(header);
  const bytes = unpacked(source, start + length);
  const voxels = readVoxels(header, bytes.part(start, length, "its volume"));
  noteBytesAfter(bytes, start + length);
  const steps = [
    ...(scalingOf(header) ? [`scaled ${typeOf(header)[0]}`] : []),
    ...(isPacked(source) ? ["gzip"] : []),
  ];
  if (steps.length > 0)
    withStoredAs(voxels, { type: steps.join(", "), bytes: isPacked(source) ? source.size : length });
  return [voxels, bytes.part(0, start, "its header")];
}

/** `bytes` starts with the header. */
function extensionsIn(header: Header, bytes: Source): ReturnType<typeof readExtensions> {
  return readExtensions(header, bytes.part(header.size, Math.max(0, bytes.size - header.size), "its header"));
}

function readPair(header: Header, headerFile: Source, imageFile: Source): Tensor {
  const extensions = extensionsIn(
    header,
    unpacked(headerFile, Math.max(statedSize(headerFile), header.size)),
  );
  return withHeader(readImage(header, imageFile)[0], header, extensions);
}

/** Undefined if the file is not one of a pair. The names decide, since a pair's header may have a single file's mark. */
function withPair<Result>(
  source: Source,
  read: (header: Header, headerFile: Source, imageFile: Source) => Result,
): Result | undefined {
  const name = otherName(source);
  if (name === undefined) return undefined;
  const header = /\.img(\.gz)?$/i.test(source.path) ? undefined : headerOf(source);
  return readNeighbours(source, [name], header ? "image" : "header", (other) =>
    header ? read(header, source, other) : read(headerOf(other), other, source),
  ).get(name);
}

export function readNifti(source: Source): Tensor {
  const pair = withPair(source, readPair);
  if (pair) return pair;
  const header = headerOf(source);
  if (header.version === 0 || (header.isPair && header.fields.vox_offset < header.size))
    throw new Error(
      "it is the header of a pair, so its name must end in .hdr, and its .img must be beside it",
    );
  const [voxels, before] = readImage(header, source, header.size + 4);
  return withHeader(voxels, header, extensionsIn(header, before));
}

/** To measure one of several gzip members takes a pass over it. */
function extrasAfter(header: Header, image: Source, earliest = 0): Extras {
  const end = startOf(header, earliest) + voxelBytes(header);
  if (!isPacked(image) || statedSize(image) === end % 2 ** 32) return [];
  return withExtras(() => noteBytesAfter(unpacked(image, inflatedSize(image, "gzip")), end))[1];
}

/** What follows the voxels of a .nii.gz or .img.gz file. */
export function packedExtras(source: Source): Extras {
  const ofPair = withPair(source, (header, _, image) => extrasAfter(header, image));
  if (ofPair) return ofPair;
  const header = headerOf(source);
  return extrasAfter(header, source, header.size + 4);
}
