// A volume's shape, and where its voxels lie. Faults that nibabel mends are mended in the same way.
import type { Header } from "./header.ts";

/** The intents of CIFTI-2, whose matrix starts at the fifth dimension. */
export const isCifti = ({ version, fields }: Header): boolean =>
  version === 2 &&
  fields.intent_code >= 3000 &&
  fields.intent_code < 3100 &&
  fields.dim.slice(1, 5).every((size) => size === 1);

export function shapeOf(header: Header): number[] {
  const [rank, ...all] = header.fields.dim;
  if (!(rank >= 0 && rank <= 7)) throw new Error(`it claims ${rank} dimensions, where the most is 7`);
  if (rank === 0) return [0];
  const sizes = all.slice(0, rank);
  // FreeSurfer's two ways to store a vector that is too long for 16 bits.
  const start = header.version === 1 ? sizes.slice(0, 3).join() : "";
  if (start === "-1,1,1" && header.glmin > 0) sizes[0] = header.glmin;
  if (start === "27307,1,6") sizes.splice(0, 3, 163842, 1, 1);
  if (!sizes.every((size) => Number.isSafeInteger(size) && size >= 0))
    throw new Error(`its sizes ${sizes.join(", ")} are not valid`);
  return isCifti(header) && rank > 4 ? sizes.slice(4) : sizes;
}

/** The size of a voxel along each of the seven dimensions. */
export function zoomsOf({ fields }: Header): number[] {
  return fields.pixdim.slice(1).map((step, dim) => (dim < 3 ? Math.abs(step) || 1 : step));
}

/** The first three rows of the affine that the quaternion gives. */
function qformOf(header: Header): number[][] {
  const { quatern_b: b, quatern_c: c, quatern_d: d, qoffset_x, qoffset_y, qoffset_z, pixdim } = header.fields;
  const rest = 1 - (b * b + c * c + d * d);
  const a = rest < 3 * (header.version === 2 ? 2 ** -52 : 2 ** -23) ? 0 : Math.sqrt(rest);
  const s = 2 / (a * a + b * b + c * c + d * d);
  const rotation = [
    [1 - s * (c * c + d * d), s * (b * c - a * d), s * (b * d + a * c)],
    [s * (b * c + a * d), 1 - s * (b * b + d * d), s * (c * d - a * b)],
    [s * (b * d - a * c), s * (c * d + a * b), 1 - s * (b * b + c * c)],
  ];
  const zooms = zoomsOf(header);
  if (pixdim[0] === -1) zooms[2] *= -1;
  const offsets = [qoffset_x, qoffset_y, qoffset_z];
  return rotation.map((row, index) => [...row.map((entry, dim) => entry * zooms[dim]), offsets[index]]);
}

/** With no orientation, the volume's middle is the origin, and x runs from right to left. */
function centredOf(header: Header): number[][] {
  const { dim } = header.fields;
  return [0, 1, 2].map((axis) => {
    const [size, zoom] = axis < dim[0] ? [dim[axis + 1], zoomsOf(header)[axis]] : [1, 1];
    const step = axis === 0 ? -zoom : zoom;
    return [0, 0, 0, (-step * (size - 1)) / 2].with(axis, step);
  });
}

/** From a voxel's indices to its position: the sform, or else the qform. */
export function affineOf(header: Header): number[][] {
  const { sform_code, qform_code, srow_x, srow_y, srow_z } = header.fields;
  const isSet = (code: number): boolean => code >= 1 && code <= 5;
  const rows = isSet(sform_code)
    ? [srow_x, srow_y, srow_z]
    : isSet(qform_code)
      ? qformOf(header)
      : centredOf(header);
  return [...rows, [0, 0, 0, 1]];
}
