// A NumPy type from the call of `numpy.dtype` that a pickle makes it by. That call's state is (version, byte order,
// subarray, names, fields, size, alignment, flags), and then for dates their unit.
import { checkSizes } from "../../torch/layout/shape.ts";
import { slotsOf } from "../pytorch/layouts.ts";
import {
  Global,
  Instance,
  bytesIn,
  calleeOf,
  isPlainDictionary,
  listOf,
  sizesIn,
  textOf,
} from "../pytorch/pickle-model.ts";
import { checkTypeDepth, fieldWidthOf, type ElementType, type Field } from "./record-types.ts";

const MOST_FIELDS = 1e5;

const invalid = (): Error => new Error("a NumPy type in it is damaged");

/** Such as "bfloat16", for a type that another package has added. */
export const addedTypeOf = ({ args: [type] }: Instance): string | undefined =>
  type instanceof Global && !type.path.startsWith("numpy.") ? type.name : undefined;

/** Such as "<f4" or "<M8[ns]". */
export function descriptionOf(call: Instance): string {
  // The items of a StringDType are pickled as objects are.
  if (calleeOf(call) === "numpy.core._internal._convert_to_stringdtype_kwargs") return "|O";
  const [[code], [, order, , , , size, , , metadata]] = [call.args, listOf(call.state)];
  const [unit, multiple] = listOf(listOf(metadata)[1]);
  const name = bytesIn(unit)?.head(8).toString() ?? textOf(unit) ?? "generic";
  const time = name === "generic" ? "" : `[${multiple === 1 ? "" : Number(multiple)}${name}]`;
  return (textOf(order) ?? "") + (code instanceof Global ? `V${Number(size)}` : (textOf(code) ?? "")) + time;
}

/** Types may share their parts, so a short pickle can describe a vast one. */
class TypeReader {
  fields = 0;

  type(call: Instance, depth: number): ElementType {
    const [, , , names, fields, width] = listOf(call.state);
    if (!Array.isArray(names)) return descriptionOf(call);
    checkTypeDepth(depth);
    if (!isPlainDictionary(fields) || !Number.isSafeInteger(width) || Number(width) < 0) throw invalid();
    if ((this.fields += Math.max(names.length, fields.pairs.length / 4)) > MOST_FIELDS)
      throw new Error("a NumPy type in it has more than the limit of 100,000 fields");
    const slots = slotsOf(fields.pairs, false);
    const list = names.map((name) =>
      this.field(textOf(name), listOf(slots.get(textOf(name))?.[1]), depth + 1),
    );
    if (!list.every((field) => field.offset >= 0 && field.offset + fieldWidthOf(field) <= Number(width)))
      throw invalid();
    return { width: Number(width), fields: list };
  }

  private field(name: string | undefined, [given, offset, title]: unknown[], depth: number): Field {
    let [type, shape] = [given, [] as number[]];
    for (let subarray; type instanceof Instance && Array.isArray((subarray = listOf(type.state)[2]));) {
      checkTypeDepth(++depth);
      [type, shape] = [subarray[0] as unknown, [...shape, ...sizesIn([subarray[1]].flat())]];
    }
    if (name === undefined || !(type instanceof Instance) || !Number.isSafeInteger(offset)) throw invalid();
    checkSizes(shape);
    return { name, title: textOf(title), offset: offset as number, shape, type: this.type(type, depth) };
  }
}

const known = new WeakMap<Instance, [type: ElementType, fields: number]>();

/** The type, and how many fields it has at all depths. */
export function typeIn(call: Instance): [type: ElementType, fields: number] {
  if (!known.has(call)) {
    const reader = new TypeReader();
    known.set(call, [reader.type(call, 0), reader.fields]);
  }
  return known.get(call)!;
}
