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

export function readNifti(source: Source): Tensor {
  const name = otherName(source);
  if (name !== undefined) {
    // The names decide, since a pair's header sometimes has the mark of a single file.
    const isImage = /\.img(\.gz)?$/i.test(source.path);
    const header = isImage ? undefined : headerOf(source);
    const read = (other: Source): Tensor =>
      header ? readPair(header, source, other) : readPair(headerOf(other), other, source);
    return [...readNeighbours(source, [name], isImage ? "header" : "image", read).values()][0];
  }
  const header = headerOf(source);
  if (header.version === 0 || (header.isPair && header.fields.vox_offset < header.size))
    throw new Error(
      "it is the header of a pair, so its name must end in .hdr, and its .img must be beside it",
    );
  const [voxels, before] = readImage(header, source, header.size + 4);
  return withHeader(voxels, header, extensionsIn(header, before));
}

/** What follows the voxels of a .nii.gz file. To measure one of several gzip members takes a pass over it. */
export function packedExtras(source: Source): Extras {
  if (!isPacked(source) || PAIR.test(source.path)) return [];
  const header = headerOf(source);
  const end = startOf(header, header.size + 4) + voxelBytes(header);
  if (statedSize(source) === end % 2 ** 32) return [];
  return withExtras(() => noteBytesAfter(unpacked(source, inflatedSize(source, "gzip")), end))[1];
}
