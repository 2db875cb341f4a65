// Random tensors, each of which can be made twice: as a strided view, and as a contiguous copy of that.
import { ChunkTable, fromChunks } from "../../../formats/encoded/chunks.ts";
import { asBytes } from "../../../formats/members.ts";
import { DTYPES, ELEMENT_BYTES, isComplex, isFloating } from "../../../protocol/dtype.ts";
import { elementCount } from "../../../protocol/view-geometry.ts";
import { fromArray } from "../../elements/typed-arrays.ts";
import { isPlainObject } from "../../members.ts";
import { to } from "../../operations/conversion.ts";
import { Tensor } from "../../tensor.ts";
import { DEVICE } from "./rng.ts";

/** Either side of a vector, a block, a tile and a chunk. */
const AWKWARD_SIZES = [
  7, 8, 9, 15, 16, 17, 31, 33, 63, 65, 127, 129, 255, 257, 1023, 1024, 1025, 4097, 16385, 65537,
];
const SPECIAL = [NaN, Infinity, -Infinity, -0];

export function randomSize(rng) {
  if (rng.chance(0.03)) return 0;
  return rng.chance(0.75) ? rng.whole(1, 5) : rng.pick(AWKWARD_SIZES.slice(0, rng.whole(1, 30)));
}

/** Now and then it is large enough to be shared among threads. */
export function randomShape(rng, rank = rng.pick([0, 1, 1, 2, 2, 2, 3, 3, 4, 5])) {
  if (rank > 0 && rng.chance(0.01)) {
    const shape = rng.list(rank - 1, () => rng.whole(1, rank === 2 ? 400 : 5));
    return rng.shuffled([...shape, Math.ceil(rng.whole(66_000, 140_000) / elementCount(shape))]);
  }
  for (;;) {
    const shape = rng.list(rank, () => randomSize(rng));
    if (elementCount(shape.map((size) => size || 1)) <= 6000) return shape;
  }
}

export const randomType = (rng) => rng.pick(rng.chance(0.6) ? ["float32", "float64"] : DTYPES);

export const broadcastable = (rng, shape) =>
  shape.slice(rng.whole(0, shape.length)).map((size) => (rng.chance(0.3) ? 1 : size));

/** Quarters, whose sums are exact in any order. */
function randomValues(rng, dtype) {
  if (dtype === "bool") return () => rng.whole(0, 1);
  const least = dtype.startsWith("uint") || rng.chance(0.3) ? 0 : -9;
  if (!isFloating(dtype) && !isComplex(dtype)) return () => rng.whole(least, 9);
  const special = rng.chance(0.1) ? rng.pick([0.001, 0.3]) : 0;
  return () => (special && rng.chance(special) ? rng.pick(SPECIAL) : rng.whole(least, 9) / 4);
}

/** The same vector in a few chunks, of rows if its length allows. */
function encodedCopyOf(vector) {
  const [length, width] = [vector.numel(), vector.elementSize()];
  const columns = [7, 5, 3, 2, 1].find((each) => length % each === 0);
  const sizes = [length / columns, columns];
  const chunkSizes = [Math.ceil(sizes[0] / 3), columns];
  const [table, step] = [new ChunkTable(), chunkSizes[0] * columns * width];
  for (let start = 0; start < length * width; start += step)
    table.add(start / step, start, Math.min(step, length * width - start));
  const layout = { name: "a draft", sizes, dtype: vector.dtype, chunkSizes, codecs: [], isTrimmed: true };
  return fromChunks(asBytes(vector), table, layout);
}

export class Draft {
  /** `value` gives each element. A draft that `mayRepeat` can have strides of 0, and so cannot be written. */
  constructor(rng, shape, dtype, { value = randomValues(rng, dtype), mayRepeat = true } = {}) {
    Object.assign(this, { shape, dtype, strides: shape.map(() => 0), offset: rng.pick([0, 0, 0, 1, 3]) });
    const order = shape.map((_, dim) => shape.length - 1 - dim);
    const isPlain = rng.chance(0.2);
    let gaps = elementCount(shape) > 6000 ? 1 : 3;
    // The storage ends with the view's last element, so that the sanitizer sees one more being touched.
    let [step, span] = [1, this.offset + 1];
    for (const dim of isPlain || rng.chance(0.4) ? order : rng.shuffled(order)) {
      if (!isPlain && mayRepeat && rng.chance(0.08)) continue;
      if (!isPlain && rng.chance(0.3) && gaps-- > 0) step = rng.pick([2 * step, step + 1, step + 3]);
      const reach = step * Math.max(shape[dim] - 1, 0);
      const isBackward = !isPlain && rng.chance(0.2);
      this.strides[dim] = isBackward ? -step : step;
      if (isBackward) this.offset += reach;
      span += reach;
      step += reach;
    }
    this.parts = isComplex(dtype) ? 2 : 1;
    this.values = new Float64Array((elementCount(shape) === 0 ? 0 : span) * this.parts);
    for (let index = 0; index < this.values.length; index++) this.values[index] = value();
    if (this.values.length === 0) this.offset = 0;
  }

  /** Calls `visit` with each element's place in the storage, in row-major order. */
  forEachPlace(visit, dim = 0, place = this.offset) {
    if (dim === this.shape.length) return visit(place);
    for (let index = 0; index < this.shape[dim]; index++)
      this.forEachPlace(visit, dim + 1, place + index * this.strides[dim]);
  }

  strided() {
    const vector = this.#tensorOf(this.values, [this.values.length / this.parts]);
    // Every operation must take an encoded tensor as it takes any other.
    const isEncoded = DEVICE === "cpu" && (vector.numel() + this.offset + this.shape.length) % 4 === 0;
    const { memory } = isEncoded ? encodedCopyOf(vector) : to(vector, DEVICE);
    return new Tensor(memory, this.dtype, this.offset, this.shape, this.strides);
  }

  /** Gathered here, so that it owes nothing to the addon's handling of strides. */
  contiguous() {
    const values = new Float64Array(elementCount(this.shape) * this.parts);
    let next = 0;
    this.forEachPlace((place) => {
      for (let part = 0; part < this.parts; part++) values[next++] = this.values[place * this.parts + part];
    });
    return this.#tensorOf(values, this.shape);
  }

  toJSON() {
    return `${this.dtype}[${this.shape}] strides ${this.strides} from ${this.offset * ELEMENT_BYTES[this.dtype]}`;
  }

  #tensorOf(values, shape) {
    return fromArray(values, this.parts === 2 ? "complex128" : "float64", shape, this.dtype);
  }
}

/** Whole numbers below `size`, and now and then one that is out of range. */
export function indicesBelow(rng, size, shape) {
  const stray = rng.chance(0.1) ? 0.2 : 0;
  const value = () =>
    rng.chance(stray) ? rng.pick([-1, -size, -size - 1, size, 2 ** 40]) : rng.whole(0, Math.max(size - 1, 0));
  return new Draft(rng, shape, rng.pick(["int64", "int64", "int32"]), { value });
}

/** The same arguments, with what `make` gives for each draft. */
export function withTensors(value, make) {
  if (value instanceof Draft) return make(value);
  if (Array.isArray(value)) return value.map((item) => withTensors(item, make));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withTensors(item, make)]));
}
