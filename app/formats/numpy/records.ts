// An array of records as an object of its fields, each of which has the array's shape and then its own.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { copyInto, copyOf } from "../../torch/elements/copy.ts";
import {
  areEqual,
  checkSizes,
  contiguousStrides,
  isContiguous,
  type Sizes,
} from "../../torch/layout/shape.ts";
import { isPlainObject, setMember } from "../../torch/members.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { withKeyKinds } from "../dictionaries.ts";
import { fromBytes } from "../encoded/blocks.ts";
import { copyOnWrite } from "../encoded/joined.ts";
import { bytesWrittenBy } from "../io/sink.ts";
import { Source } from "../io/source.ts";
import { withLabels } from "../labels.ts";
import { asBytes, bytesOf, unread } from "../members.ts";
import { byteSwapped, dtypeOf, isBigEndian, timeUnitsOf, whyNoTensor } from "./element-types.ts";
import type { NpyHeader } from "./npy-header.ts";
import { elementWidthOf, type Field, type RecordType } from "./record-types.ts";
import { snapshotOf } from "./snapshot.ts";
import { MOST_TEXT_BYTES, planTexts, readTexts, textCostOf, textLayoutOf, textShapeOf } from "./texts.ts";

/** Text is read as the file opens, which takes a pass over all the records. */
const LARGEST_WITH_TEXT = 2 ** 30;

/** The bytes of a field of each element of `records`. In both, the last dimension is an element's bytes. */
function fieldOf(records: Tensor, { offset, shape, type }: Field): Tensor {
  const own = [...shape, elementWidthOf(type)];
  const sizes = [...records.sizes.slice(0, -1), ...own];
  checkSizes(sizes);
  const strides = [...records.strides.slice(0, -1), ...contiguousStrides(own)];
  return viewOf(records, sizes, strides, records.offset + offset);
}

/** Puts changed values into a copy of the records' bytes. It fails if they no longer have the type and shape. */
type Pack = (value: unknown, copy: () => Tensor) => boolean;

class RecordReader {
  private textBytesLeft: number;

  constructor(
    private readonly header: NpyHeader,
    private readonly bytes: Tensor,
  ) {
    this.textBytesLeft = bytes.numel() > LARGEST_WITH_TEXT ? 0 : MOST_TEXT_BYTES;
  }

  /** `place` is a view of the bytes, with the array's dimensions in the file's order. */
  record(place: Tensor, { fields }: RecordType): [object, Pack] {
    const object = {};
    const packs = fields.map((field) => {
      const { name, title, type } = field;
      const part = fieldOf(place, field);
      const [value, pack] = typeof type === "string" ? this.leaf(part, type) : this.record(part, type);
      if (title !== undefined && value instanceof Tensor)
        withLabels(value, { attributes: [["title", title]] });
      setMember(object, name, value);
      return pack;
    });
    const pack: Pack = (value, copy) =>
      isPlainObject(value) &&
      Object.keys(value).length === fields.length &&
      fields.every(({ name }, index) => packs[index](value[name], copy));
    return [withKeyKinds(object), pack];
  }

  /** From the file's order of dimensions to the array's. */
  private ordered(view: Tensor): Tensor {
    const { fortranOrder, shape } = this.header;
    const turned = (list: Sizes): Sizes => [
      ...list.slice(0, shape.length).reverse(),
      ...list.slice(shape.length),
    ];
    return fortranOrder ? viewOf(view, turned(view.sizes), turned(view.strides)) : view;
  }

  private leaf(place: Tensor, description: string): [unknown, Pack] {
    const bytes = this.ordered(place);
    const header = { description, fortranOrder: false, shape: bytes.sizes.slice(0, -1) };
    const units = timeUnitsOf(description);
    const dtype = units === undefined ? dtypeOf(description, this.header.rawTypes) : "int64";
    const loaded = dtype ? this.numbers(place, dtype, isBigEndian(description)) : this.other(bytes, header);
    if (units) withLabels(loaded as Tensor, { units });
    const isUnchanged = snapshotOf(loaded);
    const pack: Pack = (value, copy) => {
      if (isUnchanged(value)) return true;
      const packed = dtype ? packedNumbers(value, header, dtype) : packedTexts(value, header);
      if (!packed) return false;
      const target = viewOf(copy(), bytes.sizes, bytes.strides, bytes.offset - this.bytes.offset);
      copyInto(target, viewOf(packed, bytes.sizes, contiguousStrides(bytes.sizes)));
      return true;
    };
    return [loaded, pack];
  }

  private numbers(place: Tensor, dtype: DType, bigEndian: boolean): Tensor {
    const rank = this.header.shape.length;
    const [outer, inner] = [place.sizes.slice(0, rank), place.sizes.slice(rank)];
    const matrix = [elementCount(outer), elementCount(inner)];
    // In a subarray of records, a field has gaps within each row too.
    const rows = isContiguous(inner, place.strides.slice(rank))
      ? viewOf(place, matrix, [this.header.record!.width, 1])
      : viewOf(copyOnWrite(place), matrix, contiguousStrides(matrix));
    return this.ordered(fromBytes(rows, place.sizes.slice(0, -1), dtype, bigEndian));
  }

  private other(bytes: Tensor, header: NpyHeader): unknown {
    const { description, shape } = header;
    const cost = textCostOf(header);
    if (cost > this.textBytesLeft) {
      const reason = textLayoutOf(description)
        ? "it holds more text than the limit"
        : whyNoTensor(description);
      return unread(reason, {}, { type: description, shape, bytes });
    }
    this.textBytesLeft -= cost;
    return readTexts(Source.ofBytes(asBytes(bytes), ""), header);
  }
}

function packedNumbers(value: unknown, { description, shape }: NpyHeader, dtype: DType): Tensor | undefined {
  if (!(value instanceof Tensor) || value.dtype !== dtype || !areEqual(value.sizes, shape)) return undefined;
  const elements = copyOf(value, dtype, "cpu");
  return asBytes(isBigEndian(description) ? byteSwapped(elements) : elements);
}

function packedTexts(value: unknown, header: NpyHeader): Tensor | undefined {
  const shape = textLayoutOf(header.description) && textShapeOf(value, header);
  if (!shape || !areEqual(shape, header.shape)) return undefined;
  const [{ description }, , write] = planTexts(value, shape, header);
  return description === header.description ? bytesOf(Source.ofBuffer(bytesWrittenBy(write)[0])) : undefined;
}

const loadedRecords = new WeakMap<object, [bytes: Tensor, pack: Pack]>();

export function readRecords(data: Source, header: NpyHeader, type: RecordType): object {
  const sizes = [...(header.fortranOrder ? header.shape.toReversed() : header.shape), type.width];
  checkSizes(sizes);
  const part = data.part(0, elementCount(sizes), "the array");
  const bytes = part.isMapped ? part.packedBytes() : bytesOf(part);
  const [value, pack] = new RecordReader(header, bytes).record(
    viewOf(bytes, sizes, contiguousStrides(sizes)),
    type,
  );
  loadedRecords.set(value, [bytes, pack]);
  return value;
}

/** The bytes of loaded records with the values that they have now, while each field keeps its name, type and shape. */
export function packedRecords(value: unknown): Tensor | undefined {
  const [bytes, pack] = loadedRecords.get(value as object) ?? [];
  let changed: Tensor | undefined;
  return bytes && pack?.(value, () => (changed ??= copyOf(bytes))) ? (changed ?? bytes) : undefined;
}
