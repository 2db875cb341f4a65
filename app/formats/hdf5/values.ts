// What a dataset or an attribute loads as.
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { setMember } from "../../torch/members.ts";
import { faultOf } from "../../torch/native/addon.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { withLabels } from "../labels.ts";
import { Unread, unread } from "../members.ts";
import { withStoredAs } from "../stored-as.ts";
import { damaged } from "../format.ts";
import { Obstacle, TENSOR_BYTES } from "./allowance.ts";
import { asBytes, bufferOf, elementsIn, fieldOf, itemsOf, type Elements } from "./elements.ts";
import { addressIn, type Hdf5File, type Place } from "./file.ts";
import { readDatasetHeader, type DatasetHeader } from "./headers/dataset.ts";
import type { Datatype, Member } from "./headers/datatype.ts";
import { attributesOf, type Attribute } from "./headers/names.ts";
import { readNumbers } from "./numbers.ts";
import { StoredElements } from "./storage.ts";
import { noteTypeOfEmpty, referencesIn } from "./stored-forms.ts";
import { LARGEST_TEXT, nestedBytes, nestedCount } from "./text-limit.ts";
import { ZERO_PADDED, listsIn, readTexts, type Decode } from "./text.ts";
import { elementTypeOf, enumerationOf, isSelfContained, isText, typeName, whyNoTensor } from "./types.ts";

export const MANGLED = "its name is not UTF-8";
/** Text is read as the file opens, and for a field that takes a pass over all its records. */
const MOST_TEXTS_IN_FIELD = 2 ** 20;
const MOST_DIMENSIONS = 30;

/** A damaged chunk of what is read at once spoils only its own member. */
function orUnread<Result>(read: () => Result): Result | Unread {
  try {
    return read();
  } catch (error) {
    if (error instanceof Obstacle || faultOf(error) === "file") return unread((error as Error).message);
    throw error;
  }
}

const attributeName = ({ path }: Place, name: string): string => `the attribute "${name}" of "${path}"`;

export type Metadata = Datatype & Pick<DatasetHeader, "shape" | "maxshape">;

export class ValueReader {
  private readonly headers = new Map<number, DatasetHeader>();
  private readonly stored = new Map<number, Map<string, Attribute | null>>();

  /** With `isInFull`, nothing is left unread to save time. */
  constructor(
    readonly file: Hdf5File,
    private readonly isInFull = false,
  ) {}

  header({ address }: Place): DatasetHeader {
    const header = this.headers.get(address) ?? readDatasetHeader(this.file.headers, address);
    this.headers.set(address, header);
    return header;
  }

  metadata(place: Place): Metadata {
    const { type, shape, maxshape } = this.header(place);
    return { ...type, shape, maxshape };
  }

  attributes(place: Place): Map<string, unknown> {
    const values = new Map<string, unknown>();
    for (const [name, attribute] of this.storedAttributes(place))
      values.set(name, attribute ? this.attribute(attributeName(place, name), attribute) : unread(MANGLED));
    return values;
  }

  attributeType(place: Place, name: string): Datatype {
    const attribute = this.storedAttributes(place).get(name);
    if (attribute) return attribute.type;
    throw damaged(`${attributeName(place, name)} is missing`);
  }

  /** Of an attribute of ragged lists, what `take` makes of each list's bytes. Any other attribute gives none. */
  attributeLists<Item>(place: Place, name: string, take: (bytes: Buffer) => Item): Item[] {
    const { type, shape, bytes } = this.storedAttributes(place).get(name) ?? {};
    if (!type?.listItem || !shape || !bytes || this.refusalOfWhole(shape)) return [];
    return listsIn(this.file, elementsIn(bytes, attributeName(place, name), type, shape), take);
  }

  dataset(place: Place, metadata: Pick<Metadata, "shape">): unknown {
    return this.withElements(place, metadata, (elements) => this.value(elements));
  }

  /** A dataset of strings in any encoding. With `joinsLast`, the strings along its last dimension are one. */
  encodedTexts(place: Place, metadata: Metadata, decode: Decode, joinsLast: boolean): unknown {
    return this.withElements(place, metadata, (elements) => {
      if (!joinsLast) return readTexts(this.file, elements, decode);
      const { name, type, shape } = elements;
      const rows: Elements = {
        name,
        type: { ...type, size: type.size * shape[shape.length - 1], padding: ZERO_PADDED },
        shape: shape.slice(0, -1),
        as: () => asBytes(elements),
      };
      return readTexts(this.file, rows, decode);
    });
  }

  /** The addresses in a dataset of references to objects, in row-major order. */
  references(place: Place, metadata: Metadata): number[] | Unread | null {
    return this.withElements(place, metadata, (elements) => {
      const { shape, type } = elements;
      if (type.size < 8) throw new Obstacle(whyNoTensor(type));
      const refusal = this.refusalOfWhole(shape, nestedBytes(shape, type.size));
      if (refusal) return refusal;
      const bytes = bufferOf(elements);
      return Array.from({ length: elementCount(shape) }, (_, index) => addressIn(bytes, index * type.size));
    });
  }

  datatype({ address }: Place): Unread {
    const type = typeName(this.file.headers.datatype(address));
    return unread("it is a named datatype, which holds no elements", {}, { type });
  }

  refusalOfWhole(shape: Sizes, bytes?: number): Unread | undefined {
    return this.file.allowance.refusalOfWhole(shape, bytes);
  }

  private storedAttributes({ address }: Place): Map<string, Attribute | null> {
    const attributes = this.stored.get(address) ?? attributesOf(this.file.headers, address);
    this.stored.set(address, attributes);
    return attributes;
  }

  private attribute(name: string, { type, shape, bytes }: Attribute): unknown {
    if (!shape) return noteTypeOfEmpty(name, type);
    const elements = elementsIn(bytes, name, type, shape);
    // Such records tie a dimension scale to its datasets, and are no data.
    const isTie = type.members?.some((member) => member.reference);
    return (
      this.refusalOfWhole(shape, nestedCount(shape) * type.size) ??
      orUnread(() => (isTie ? this.undecoded(elements) : this.value(elements)))
    );
  }

  private withElements<Result>(
    place: Place,
    { shape }: Pick<Metadata, "shape">,
    read: (elements: Elements) => Result,
  ): Result | Unread | null {
    const { type, maxshape, storage, filters } = this.header(place);
    if (!shape) return noteTypeOfEmpty(`"${place.path}"`, type);
    const { path, address } = place;
    const dataset = { path, address, type, shape, maxshape, storage, filters };
    return orUnread(() => read(new StoredElements(this.file, dataset)));
  }

  private value(elements: Elements): unknown {
    const { type, shape } = elements;
    if (shape.length > MOST_DIMENSIONS) throw new Obstacle(`it has over ${MOST_DIMENSIONS} dimensions`);
    if (isText(type)) return readTexts(this.file, elements);
    if (type.array) return this.value(itemsOf(elements, type.array.item, type.array.shape));
    const numbers = elementTypeOf(type);
    if (!numbers) return type.members ? this.fields(elements, type.members) : this.undecoded(elements);
    const tensor = readNumbers(this.file, elements, numbers);
    return elements.storedAs ? withStoredAs(tensor, elements.storedAs) : tensor;
  }

  private fields(records: Elements, members: readonly Member[]): object {
    // Any number of datasets may share one type.
    this.file.allowance.take(records.shape, members.length * TENSOR_BYTES);
    const [bytes, fields] = [asBytes(records), {}];
    for (const member of members) {
      if (Object.hasOwn(fields, member.name)) throw new Obstacle(`it has two fields named "${member.name}"`);
      const field = fieldOf(records, bytes, member);
      const count = elementCount([...field.shape, ...(member.array?.shape ?? [])]);
      const isLongText =
        !this.isInFull &&
        isText(member.array?.item ?? member) &&
        (count > MOST_TEXTS_IN_FIELD || bytes.numel() > LARGEST_TEXT);
      const value = orUnread(() => (isLongText ? this.longText(field) : this.value(field)));
      const attributes = enumerationOf(member);
      if (value instanceof Tensor && attributes.length > 0) withLabels(value, { attributes });
      setMember(fields, member.name, value);
    }
    return fields;
  }

  private longText(field: Elements): Unread {
    const reason = "it is text in a table of over 2^20 rows or 128 MiB";
    if (!isSelfContained(field.type)) return unread(`${reason}; read it with h5py`);
    const bytes = asBytes(field);
    const stored = { type: typeName(field.type), shape: field.shape, bytes };
    return unread(`${reason}; its characters are in its member "bytes"`, { bytes }, stored);
  }

  /** With its bytes, by which it can be compared. */
  private undecoded(elements: Elements): Unread {
    const { type, shape } = elements;
    const reason = whyNoTensor(type);
    if (!isSelfContained(type))
      return unread(
        reason,
        {},
        this.refusalOfWhole(shape, nestedBytes(shape, 4 * type.size))
          ? undefined
          : referencesIn(this.file, elements),
      );
    const bytes = asBytes(elements);
    return unread(reason, {}, { type: typeName(type), shape, bytes: viewOf(bytes, [bytes.numel()], [1]) });
  }
}
