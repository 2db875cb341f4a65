// What the header and its extensions say of the voxels.
import { isUtf8 } from "node:buffer";
import { fromNested } from "../../torch/elements/nested.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { ENCODING, evenCoordinates, withLabels } from "../labels.ts";
import { bytesOf } from "../members.ts";
import { affineOf, isCifti, shapeOf, zoomsOf } from "./geometry.ts";
import { numberAt, type Header } from "./header.ts";
import { scalingOf, typeOf } from "./voxels.ts";

/** The voxels' own axes, which the affine turns into x, y and z. */
const AXES = ["i", "j", "k", "t", "u", "v", "w"];
/** By the lowest three bits of xyzt_units, and by the next three. */
const SPACE_UNITS = [undefined, "m", "mm", "µm"];
const TIME_UNITS = [undefined, "s", "ms", "µs", "Hz", "ppm", "rad/s"];
/** These say how the voxels are stored. */
const STORAGE_FIELDS = ["datatype", "vox_offset", "scl_slope", "scl_inter"];
const ANALYZE_FIELDS = ["dim", "pixdim", "cal_max", "cal_min", "descrip", "aux_file"];
const MOST_EXTENSIONS = 10_000;
const LONGEST_TEXT = 64 * 2 ** 20;

interface Extension {
  readonly code: number;
  readonly content: string | Tensor;
}

function contentOf(content: Source): string | Tensor {
  if (content.size > LONGEST_TEXT) return bytesOf(content);
  const padded = content.head(content.size);
  const text = padded.subarray(0, padded.findLastIndex((byte) => byte !== 0) + 1);
  return isUtf8(text) && !text.includes(0) ? text.toString() : bytesOf(content);
}

/** `rest` lies between the header and the voxels. Its first byte says whether there are any. */
export function readExtensions({ version, isBigEndian }: Header, rest: Source): Extension[] {
  const extensions: Extension[] = [];
  if (version === 0 || rest.size < 4 || rest.head(1)[0] === 0) return extensions;
  for (let at = 4; at + 16 <= rest.size;) {
    const start = rest.readBytes(at, 8, "an extension");
    const [size, code] = [0, 4].map((offset) => numberAt(start, offset, "i32", isBigEndian));
    if (size === 0) break;
    if (extensions.length === MOST_EXTENSIONS)
      throw new RangeError("it has over the limit of 10,000 extensions");
    if (size < 8 || at + size > rest.size) {
      warn(`its extension at byte ${at} after the header is damaged, so that and any after it were left out`);
      break;
    }
    extensions.push({ code, content: contentOf(rest.part(at + 8, size - 8, "an extension")) });
    at += size;
  }
  return extensions;
}

export function withHeader(voxels: Tensor, header: Header, extensions: readonly Extension[]): Tensor {
  const { fields, version } = header;
  const isShown = (name: string): boolean =>
    version === 0 ? ANALYZE_FIELDS.includes(name) : !STORAGE_FIELDS.includes(name);
  const scaling = scalingOf(header);
  const [dtype, channels] = typeOf(header);
  withLabels(voxels, {
    attributes: Object.entries({
      header: Object.fromEntries(Object.entries(fields).filter(([name]) => isShown(name))),
      ...(extensions.length > 0 && { extensions }),
      ...(scaling && { [ENCODING]: { dtype, scl_slope: scaling[0], scl_inter: scaling[1] } }),
    }),
  });
  if (isCifti(header)) return voxels;

  const sizes = shapeOf(header);
  const zooms = zoomsOf(header).slice(0, sizes.length);
  const units = version === 0 ? 0 : fields.xyzt_units;
  const coordinatesAlong = (dim: number): (() => Tensor) =>
    dim < 3
      ? evenCoordinates(sizes[dim], 0, zooms[dim], SPACE_UNITS[units & 7])
      : evenCoordinates(
          sizes[dim],
          version === 0 ? 0 : fields.toffset,
          zooms[dim],
          TIME_UNITS[(units >> 3) & 7],
        );
  return withLabels(voxels, {
    attributes: Object.entries({
      ...(version > 0 && { affine: fromNested(affineOf(header), "float64") }),
      zooms,
    }),
    dimensions: [...AXES.slice(0, sizes.length), ...(channels ? ["channel"] : [])],
    coordinates: zooms
      .slice(0, 4)
      .flatMap((zoom, dim) => (zoom > 0 ? [[AXES[dim], coordinatesAlong(dim)] as const] : [])),
  });
}
