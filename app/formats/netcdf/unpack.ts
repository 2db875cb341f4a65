// The numbers that a NetCDF variable's stored ones stand for. They are computed as they are read, with NaN for each
// that is missing.
//
// Attributes decide the type wherever they can. They cannot for integers that declare no marker, which seldom hold their
// type's default one, nor for 64-bit integers, which float64 may round. Those stay integers unless a search finds a
// missing element, and the user is told of any that was too large to search.
import { isInteger, type DType } from "../../protocol/dtype.ts";
import { encodedResult } from "../../torch/encoded.ts";
import { faultOf } from "../../torch/native/addon.ts";
import { ge, ne } from "../../torch/operations/comparison.ts";
import { to } from "../../torch/operations/conversion.ts";
import { any, logicalAnd, logicalNot, logicalOr } from "../../torch/operations/logic.ts";
import { view } from "../../torch/operations/reshaping.ts";
import { where } from "../../torch/operations/ternary.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { computed } from "../encoded/lazy.ts";
import { noteStoredForm } from "../extras.ts";
import { noteDerived } from "../io/places.ts";
import { warn } from "../io/progress.ts";
import { Unread, unread } from "../members.ts";
import { storedAsOf, withStoredAs } from "../stored-as.ts";
import { setAside, type Attributes } from "./attributes.ts";
import { DEFAULT_FILLS, marking, missingOf, type Missing, type Variable } from "./missing.ts";
import { floatingFor, stepsOf } from "./scaling.ts";

/** Once a variable is unpacked, these describe how it was stored, and no longer its values. */
const PACKING_ATTRIBUTES = [
  "scale_factor",
  "add_offset",
  "_Unsigned",
  "_FillValue",
  "missing_value",
  "valid_range",
  "valid_min",
  "valid_max",
];

const MOST_SEARCHED_IN_FILE = 64 << 20;
/** A search of this many bytes takes no longer than the rest of opening a variable. */
const ALWAYS_SEARCHED = 64 << 10;
const MOST_WARNINGS = 3;

/** Unpacks the variables of one file. */
export class Unpacker {
  #searchBytesLeft = MOST_SEARCHED_IN_FILE;
  #unsearched = 0;

  /** `bytesRead` is what a pass over the variable costs, where that is more than its own size. */
  unpack(
    stored: Tensor,
    variable: Variable,
    bytesRead = stored.numel() * stored.elementSize(),
  ): { value: Tensor | Unread; attributes: Attributes } {
    const { attributes } = variable;
    const value = stored.dtype in DEFAULT_FILLS ? this.#values(stored, variable, bytesRead) : undefined;
    if (!value || value instanceof Unread) return { value: value ?? stored, attributes };
    const facts = value.dtype === stored.dtype ? {} : { dtype: stored.dtype };
    return { value, attributes: setAside(attributes, PACKING_ATTRIBUTES, facts) };
  }

  #values(stored: Tensor, variable: Variable, bytesRead: number): Tensor | Unread {
    const { name, attributes } = variable;
    const isUnsigned =
      stored.dtype.startsWith("int") && ["true", "True"].includes(attributes.get("_Unsigned") as string);
    const data = isUnsigned ? view(stored, `u${stored.dtype}` as DType) : stored;
    const missing = missingOf(variable, stored.dtype, data.dtype);
    const steps = stepsOf(variable, data.dtype);
    const marks = missing.tests.length > 0 ? marking(data, missing.tests) : undefined;
    const isWhole = steps.length === 0 && isInteger(data.dtype);
    const isLong = data.elementSize() === 8;
    if (steps.length === 0 && !marks) return describedAs(data, stored);
    if (marks && isWhole && (isLong || !missing.isDeclared)) {
      const isFound = this.#search(marks, bytesRead);
      if (isFound === undefined) this.#warnOfUnsearched(name, missing);
      if (!isFound) return describedAs(data, stored);
      if (isLong && wouldRound(data, marks))
        return unread(
          "some of its 64-bit integers are missing, and a type that has NaN would round the others; " +
            "load it with { raw: true }",
        );
    }

    const dtype = steps.at(-1)?.[2] ?? floatingFor(data.dtype);
    const value = computed(() => {
      const scaled = steps.reduce((input, [apply, operand, type]) => apply(to(input, type), operand), data);
      return marks ? where(marks(), NaN, to(scaled, dtype)) : scaled;
    });
    // An element that is still missing keeps its marker when an edit is saved.
    if (steps.length === 0 && marks && missing.markers.length === missing.tests.length)
      noteDerived(value, stored, () =>
        encodedResult(() => where(logicalAnd(marks(), ne(value, value)), stored, value)),
      );
    // Scaling may round two numbers to one, and every missing element is now the same NaN, as is a stored NaN.
    noteStoredForm(`stored values of "${name}"`, () => {
      if (steps.length > 0 || !marks) return stored;
      const isLossless =
        isWhole && missing.markers.length === missing.tests.length && missing.tests.length === 1;
      if (isLossless) return undefined;
      return data.dtype === "uint64" ? stored : encodedResult(() => where(marks(), data, 0));
    });
    return describedAs(value, stored, steps.length > 0);
  }

  /** Whether any element is marked, or undefined if that would take too long to find, or a chunk is damaged. */
  #search(marks: () => Tensor, bytes: number): boolean | undefined {
    if (bytes > ALWAYS_SEARCHED) {
      if (bytes > this.#searchBytesLeft) return undefined;
      this.#searchBytesLeft -= bytes;
    }
    try {
      return any(encodedResult(marks)) === true;
    } catch (error) {
      if (faultOf(error) === "file") return undefined;
      throw error;
    }
  }

  #warnOfUnsearched(name: string, { markers, tests }: Missing): void {
    if (++this.#unsearched > MOST_WARNINGS + 1) return;
    if (this.#unsearched > MOST_WARNINGS) return warn("the same goes for other integer variables");
    const signs = [...markers, ...(tests.length > markers.length ? ["number outside its valid range"] : [])];
    warn(
      `"${name}" is left as integers, and was not searched for missing elements: any ${signs.join(" or ")} in it is one`,
    );
  }
}

/** Whether float64 would round any of these 64-bit integers that is not marked. */
function wouldRound(data: Tensor, marks: () => Tensor): boolean {
  const floats = to(data, "float64");
  // The largest integers round up to a number that their type lacks.
  const isPast = ge(floats, data.dtype === "int64" ? 2 ** 63 : 2 ** 64);
  const isChanged = ne(view(data, "int64"), view(to(floats, data.dtype), "int64"));
  return any(logicalAnd(logicalOr(isPast, isChanged), logicalNot(marks()))) === true;
}

/** Tells how the file holds a value: its packing, or else whatever `stored` is known to have, such as compression. */
function describedAs(value: Tensor, stored: Tensor, isScaled = false): Tensor {
  if (value === stored) return value;
  const inner = storedAsOf(stored);
  if (!isScaled && isInteger(value.dtype) === isInteger(stored.dtype))
    return inner ? withStoredAs(value, inner) : value;
  return withStoredAs(value, {
    // Files are compared by this type, so it leaves out how they are compressed.
    type: `${isScaled ? "scaled " : ""}${stored.dtype}`,
    bytes: inner ? inner.bytes : stored.numel() * stored.elementSize(),
    parts: () => ({ packed: stored }),
  });
}
