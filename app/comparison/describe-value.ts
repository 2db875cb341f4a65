// One value of a file, as the tree shows it and as a comparison tells it from any other.
import { createHash } from "node:crypto";
import { inspect } from "node:util";
import { describeLabels } from "../display/describe-labels.ts";
import { Excerpt } from "../formats/extras.ts";
import { Unread, asBytes, asTensor, membersOf } from "../formats/members.ts";
import { storedAsOf } from "../formats/stored-as.ts";
import { MOST_FULL_TEXT, type Packing, type PlainMember, type TensorMember } from "../protocol/data-file.ts";
import { isComplex } from "../protocol/dtype.ts";
import { exactText } from "../text/numbers.ts";
import { visible } from "../protocol/plain-text.ts";
import type { ViewMetadata } from "../protocol/view.ts";
import { onlyElement } from "../torch/elements/read.ts";
import { pieceShapeOf } from "../torch/encoded.ts";
import { shapeText } from "../torch/layout/shape.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor } from "../torch/tensor.ts";

const TEXT_LENGTH = 200;
const HASHED_AT_ONCE = 256;

export const EMPTY_CONTAINER = { text: "an empty container" };

export type Description = Omit<PlainMember, "name" | "accessor"> | Omit<TensorMember, "name" | "accessor">;

/** Gives a tensor's view, and keeps the tensor alive for as long as that is used. */
export type Publish = (tensor: Tensor) => ViewMetadata;

/** Bytes are spelled as no text is, and far more briefly than JSON would. */
function jsonOf(item: unknown): string {
  if (item instanceof Uint8Array) return `<${Buffer.from(item).toString("base64")}>`;
  return Array.isArray(item) ? `[${item.map(jsonOf).join()}]` : JSON.stringify(item);
}

export function digestOf(value: unknown): string {
  const hash = createHash("sha256");
  if (ArrayBuffer.isView(value)) hash.update(value as NodeJS.ArrayBufferView);
  else if (!Array.isArray(value)) hash.update(String(value), "utf16le");
  // Every NaN is alike, whatever its bits.
  else if (typeof value[0] === "number")
    hash.update(Float64Array.from(value as number[], (item) => (Number.isNaN(item) ? NaN : item)));
  else {
    // As for an Excerpt, each item's JSON in turn. One call for each would take several times as long.
    for (let start = 0; start < value.length; start += HASHED_AT_ONCE)
      hash.update(
        value
          .slice(start, start + HASHED_AT_ONCE)
          .map(jsonOf)
          .join(""),
      );
  }
  return hash.digest("base64");
}

export function describePlain(value: unknown): Pick<PlainMember, "text" | "digest"> {
  const isExcerpt = value instanceof Excerpt;
  const text = visible(
    inspect(isExcerpt ? value.first : value, {
      breakLength: Infinity,
      compact: true,
      maxArrayLength: TEXT_LENGTH,
      maxStringLength: TEXT_LENGTH,
    }),
  );
  // `inspect` leaves out what is nested deeply.
  return text.length > TEXT_LENGTH || (Array.isArray(value) && text.includes("[Array]"))
    ? { text: `${text.slice(0, TEXT_LENGTH)}…`, digest: isExcerpt ? value.digest : digestOf(value) }
    : { text };
}

/** `convert` writes an integer of over 64 bits as its digits, and in metadata whatever is not text as JSON. */
function describeParsed(text: string, isMetadata: boolean): PlainMember["parsed"] {
  if (/^-?[1-9]\d{18,}$/.test(text)) return describePlain(BigInt(text));
  if (!isMetadata || text.startsWith('"')) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return membersOf(value)?.length === 0 ? EMPTY_CONTAINER : describePlain(value);
  } catch {
    return undefined;
  }
}

export function describeText(text: string, isMetadata: boolean): Description {
  const plain = describePlain(text);
  const fullText = plain.digest === undefined ? undefined : text.slice(0, MOST_FULL_TEXT);
  return { ...plain, fullText, parsed: describeParsed(text, isMetadata) };
}

function scalarText(value: number | bigint | boolean): string {
  if (Object.is(value, -0)) return "-0";
  return String(Number.isInteger(value) ? BigInt(value) : value);
}

function describeUnread({ __unread__: reason, stored }: Unread, publish: Publish): Description {
  const shown = { text: `Not read, because ${visible(reason)}`, isUnread: true } as const;
  if (!stored) return shown;
  const { type, shape, bytes } = stored;
  const description = visible(shape ? `${type} ${shapeText(shape)}` : type);
  return { ...shown, stored: { description, bytes: bytes && publish(asBytes(bytes)) } };
}

export function packingOf(tensor: Tensor): Packing | undefined {
  const stored = storedAsOf(tensor);
  return (
    stored && { type: visible(stored.type), bytes: stored.bytes, isElementType: stored.parts !== undefined }
  );
}

function chunksOf(tensor: Tensor): number[] | undefined {
  return tensor.ndim > 0 && tensor.numel() > 0 && storedAsOf(tensor) ? pieceShapeOf(tensor, 1) : undefined;
}

function describeStoredTensor(tensor: Tensor, publish: Publish): Description {
  const { dtype, ndim, columns } = tensor as PublicTensor;
  const labels = describeLabels(tensor, publish);
  if (ndim > 0 || isComplex(dtype))
    return { view: publish(tensor), columns, labels, storedAs: packingOf(tensor), chunks: chunksOf(tensor) };
  const element = onlyElement(tensor) as number | bigint | boolean;
  return {
    view: publish(tensor),
    labels,
    scalar: scalarText(element),
    text: typeof element === "boolean" ? String(element) : exactText(element, dtype),
  };
}

export function describeMember(value: unknown, publish: Publish): Description {
  if (value instanceof Storage) return describeStoredTensor(value.elements(), publish);
  if (value instanceof Tensor) return describeStoredTensor(value, publish);
  if (value instanceof Unread) return describeUnread(value, publish);
  if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean")
    return { ...describePlain(value), scalar: scalarText(value) };
  const tensor = asTensor(value);
  return { ...describePlain(value), elements: tensor && publish(tensor) };
}
