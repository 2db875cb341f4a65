// What a MATLAB 5 array loads as, by its class.
import { elementCount } from "../../protocol/view-geometry.ts";
import { areEqual, shapeText, type Sizes } from "../../torch/layout/shape.ts";
import { Tensor, allocate } from "../../torch/tensor.ts";
import { noteStoredForm } from "../extras.ts";
import { advance } from "../io/progress.ts";
import { ENCODING, withLabels } from "../labels.ts";
import { bytesOf, checkDepth, unread, type StoredForm } from "../members.ts";
import { storedAsOf, withStoredAs } from "../stored-as.ts";
import { damaged } from "../format.ts";
import type { Allowance } from "./allowance.ts";
import { LARGEST_COPIED, type Bytes } from "./bytes.ts";
import { complexOf, unreadComplex } from "./complex.ts";
import type { Compressed } from "./compressed.ts";
import { Elements, MATRIX, TAG_BYTES, nameIn } from "./elements.ts";
import { readHeading, type Heading } from "./heading.ts";
import { distinctNames } from "./names.ts";
import { imaginaryIn, isSparse, vectorIn, sparseIn } from "./numbers.ts";
import { SPARSE_ENCODING } from "./sparse.ts";
import { textIn } from "./text.ts";
import { dtypeOf, encodingOfEmpty, inShape, nestInOrder, unreadObject } from "./values.ts";

const withEncoding = (value: unknown, encoding: object): unknown =>
  withLabels(value as object, { attributes: [[ENCODING, { ...encoding }]] });

/** Reads one variable from front to back, so a compressed one is inflated once, and only as far as its last array's start. */
export class ArrayReader {
  /** Octave counts four bytes too many for a char matrix of three or four letters, and for each array around it. */
  overstated = 0;

  constructor(
    private readonly bytes: Bytes,
    private readonly allowance: Allowance,
    private readonly compressed?: Compressed,
  ) {}

  /** `parts` are those after the heading, and `path` names the array in extras. */
  value(heading: Heading, parts: Elements, path: string, depth = 0): unknown {
    checkDepth(depth);
    advance(0);
    const isContainer = heading.kind === "cell" || heading.kind === "struct";
    return isContainer ? this.container(heading, parts, path, depth) : this.leaf(heading, parts, path, depth);
  }

  private leaf(heading: Heading, parts: Elements, path: string, depth: number): unknown {
    const { kind, shape } = heading;
    const whole = parts.copy();
    if (isSparse(heading, parts))
      return withEncoding(this.described(sparseIn(parts, heading), depth), SPARSE_ENCODING);
    if (kind === "char") {
      const element = parts.next();
      if (parts.remaining === 4) this.overstated += 4;
      const refusal = this.allowance.refusalOfText(shape, element.length);
      return refusal
        ? unread(refusal, {}, storedForm(heading, whole))
        : textIn(this.bytes, element, path, shape);
    }
    const classType = dtypeOf(kind);
    if (!classType) return unreadObject(classIn(heading, parts), storedForm(heading, whole));
    const [count, dtype] = [elementCount(shape), heading.isLogical ? "bool" : classType];
    const real = vectorIn(parts, count, dtype);
    if (!heading.isComplex) return this.described(inShape(real, shape), depth);
    const imag = imaginaryIn(parts, count, dtype, this.compressed);
    const value = complexOf(real, imag);
    if (!value) return unreadComplex(real, imag, shape, storedForm(heading, whole));
    noteStoredForm(`class of "${path}"`, () => kind);
    return this.described(inShape(value, shape), depth);
  }

  private container(heading: Heading, parts: Elements, path: string, depth: number): unknown {
    const { shape } = heading;
    const whole = parts.copy();
    const fields = heading.kind === "struct" ? fieldsIn(parts) : undefined;
    const [count, each] = [elementCount(shape), fields?.length ?? 1];
    if (count * each * TAG_BYTES > whole.remaining) throw damaged("an array lacks some of its parts");
    const refusal = this.allowance.refusalOfItems(shape, fields ? each + 1 : 1);
    if (refusal) return unread(refusal, {}, storedForm(heading, whole));
    const items: unknown[] = [];
    // In extras, an array inside another is named by its place in the file's order.
    while (items.length < count * each) items.push(this.next(parts, `${path}/${items.length}`, depth));
    return nested(shape, items, fields);
  }

  private next(container: Elements, path: string, depth: number): unknown {
    const element = container.next();
    if (element.type !== MATRIX) throw damaged("a cell or a field holds no array");
    if (element.length === 0) return allocate([0, 0], "float64", "cpu");
    const parts = Elements.inside(this.bytes, element);
    const before = this.overstated;
    const value = this.value(readHeading(parts), parts, path, depth + 1);
    if (this.overstated > before)
      container.position = element.start + element.length - (this.overstated - before);
    return value;
  }

  /** Says that a tensor is compressed. Inside a container, what it takes is not known, and a small one is in memory. */
  private described(value: unknown, depth: number): unknown {
    if (!this.compressed || !(value instanceof Tensor)) return value;
    if (depth > 0 && value.numel() * value.elementSize() <= LARGEST_COPIED) return value;
    const bytes = depth === 0 ? this.compressed.packed.size : undefined;
    // A sparse matrix keeps its type, by which it is compared.
    return withStoredAs(value, { type: "zlib", ...storedAsOf(value), bytes });
  }
}

/** `items` are a cell array's cells, or else each struct's `fields` in turn. */
function nested(shape: Sizes, items: readonly unknown[], fields?: readonly string[]): unknown {
  const itemAt = (position: number): unknown =>
    fields
      ? Object.fromEntries(fields.map((field, index) => [field, items[position * fields.length + index]]))
      : items[position];
  if (fields && areEqual(shape, [1, 1])) return itemAt(0);
  const value = nestInOrder(shape, itemAt);
  return items.length > 0 ? value : withEncoding(value, encodingOfEmpty(shape, fields));
}

/** `parts` are all those after the heading. */
function storedForm(
  { kind, shape, isComplex }: Heading,
  { bytes, position, remaining }: Elements,
): StoredForm {
  return {
    type: `MATLAB ${isComplex ? "complex " : ""}${kind} ${shapeText(shape)}`,
    bytes: bytesOf(bytes.source.part(position, Math.max(remaining, 0), "an array")),
  };
}

function classIn({ kind }: Heading, parts: Elements): string {
  // An opaque object first names its system of types, such as "MCOS" or "java".
  if (kind === "opaque") parts.next();
  return kind === "opaque" || kind === "object" ? nameIn(parts.letters()) : kind;
}

/** The names are padded to one length, which comes first. */
function fieldsIn(parts: Elements): string[] {
  const [length = 0] = parts.words();
  const letters = parts.letters();
  if (letters.length === 0) return [];
  if (length <= 0 || letters.length % length !== 0) throw damaged("a struct's names are not whole");
  if ((letters.length / length) * TAG_BYTES > Math.max(parts.remaining, 1 << 20))
    throw damaged("a struct has too many fields");
  const distinct = distinctNames();
  return Array.from({ length: letters.length / length }, (_, field) =>
    distinct(nameIn(letters.subarray(field * length, (field + 1) * length))),
  );
}
