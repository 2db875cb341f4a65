// The attributes of a Constant node that hold numbers or texts, and no TensorProto.
import { filled } from "../../torch/elements/copy.ts";
import { fromFloats, fromTexts, fromVarints } from "./elements.ts";
import { DELIMITED, FIXED32, VARINT, type Message } from "./protobuf.ts";
import { ATTRIBUTE } from "./schema.ts";
import { orUnread } from "./tensors.ts";

/** A packed list does not give its length. These are shapes and axes, so they are short. */
function countOfVarints(attribute: Message, number: number): number {
  let count = 0;
  for (const field of attribute.numbers(number, VARINT)) {
    if (field.wireType === VARINT) count += field.count;
    else for (const byte of attribute.reader.bytes(field)) count += byte < 128 ? 1 : 0;
  }
  return count;
}

/** Proto3's writers leave out a 0 or an empty text. */
const PLAIN_VALUES: Readonly<Record<string, (attribute: Message, name: string) => unknown>> = {
  value_float: (attribute) =>
    attribute.all(ATTRIBUTE.float, FIXED32).length > 0
      ? fromFloats(attribute, ATTRIBUTE.float, 4, [], "float32")
      : filled([], 0, "float32"),
  value_int: (attribute) => filled([], attribute.integer(ATTRIBUTE.int) ?? 0n, "int64"),
  value_string: (attribute) => {
    const fields = attribute.all(ATTRIBUTE.string).slice(-1);
    return fields.length > 0 ? fromTexts(attribute, fields, []) : "";
  },
  value_floats: (attribute) => {
    const count = attribute
      .numbers(ATTRIBUTE.floats, FIXED32)
      .reduce(
        (sum, field) => sum + (field.wireType === DELIMITED ? (field.end - field.start) >>> 2 : field.count),
        0,
      );
    return fromFloats(attribute, ATTRIBUTE.floats, 4, [count], "float32");
  },
  value_ints: (attribute, name) =>
    fromVarints(attribute, ATTRIBUTE.ints, [countOfVarints(attribute, ATTRIBUTE.ints)], "int64", name),
  value_strings: (attribute) => {
    const fields = attribute.all(ATTRIBUTE.strings);
    return fromTexts(attribute, fields, [fields.length]);
  },
};

export const isPlainValue = (attribute: Message): boolean =>
  Object.hasOwn(PLAIN_VALUES, attribute.text(ATTRIBUTE.name) ?? "") && !attribute.text(ATTRIBUTE.refAttrName);

export function readPlainValue(attribute: Message, name: string): unknown {
  return orUnread(attribute, true, () => PLAIN_VALUES[attribute.text(ATTRIBUTE.name)!](attribute, name));
}
