// The fields of NumPy's structured types, and how a .npy header lists them.
import { elementCount } from "../../protocol/view-geometry.ts";
import { checkSizes, type Sizes } from "../../torch/layout/shape.ts";
import { unescaped } from "../pickle/lines.ts";
import { isObjectType, widthOf } from "./element-types.ts";
import type { NpyHeader } from "./npy-header.ts";

export interface Field {
  readonly name: string;
  readonly title?: string;
  /** In bytes, from the start of its record. */
  readonly offset: number;
  /** Empty unless each record has a subarray of it. */
  readonly shape: Sizes;
  readonly type: ElementType;
}

export interface RecordType {
  readonly width: number;
  readonly fields: readonly Field[];
}

/** Any type but a structured one is its description. */
export type ElementType = string | RecordType;

const DEEPEST_TYPE = 64;
const POINTER_BYTES = 8;

export function checkTypeDepth(depth: number): void {
  if (depth > DEEPEST_TYPE) throw new Error(`its fields are nested deeper than the limit of ${DEEPEST_TYPE}`);
}

const holdsObjects = (type: ElementType): boolean =>
  typeof type === "string" ? isObjectType(type) : type.fields.some((field) => holdsObjects(field.type));

/** Whether an array's elements are, or have, Python objects, which only a pickle can hold. */
export const isPickled = ({ description, record }: NpyHeader): boolean => holdsObjects(record ?? description);

/** NaN if it is not known. */
export function elementWidthOf(type: ElementType): number {
  if (typeof type !== "string") return type.width;
  return isObjectType(type) ? POINTER_BYTES : (widthOf(type) ?? NaN);
}

export const fieldWidthOf = ({ shape, type }: Field): number => elementCount(shape) * elementWidthOf(type);

const invalid = (): Error => new Error('its header has no valid "descr"');

type Literal = string | number | Literal[];

/** Tuples are read as lists too. Python would join two texts that follow each other, so those are refused. */
function parseLiteral(text: string): [literal: Literal, end: number] {
  const token = /[\s,]*(?:([[(])|([\])])|(\d+)L?|[ub]?('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?=\s*[,)\]]))/y;
  const open: Literal[][] = [[]];
  do {
    const [whole, opening, closing, digits, quoted] = token.exec(text) ?? [];
    if (!whole) throw invalid();
    if (opening) checkTypeDepth(open.push([]) / 2);
    else {
      const item = closing ? open.pop()! : digits ? Number(digits) : unescaped(quoted.slice(1, -1));
      open.at(-1)?.push(item);
    }
  } while (open.length > 1);
  return [open[0][0], token.lastIndex];
}

function shapeIn(literal: Literal = []): Sizes {
  const sizes = [literal].flat();
  if (!sizes.every((size) => typeof size === "number")) throw invalid();
  return sizes;
}

/** A field is (name, type) or (name, type, shape), and its name may be (title, name). Padding is a field with no name. */
function recordIn(list: Literal): RecordType {
  if (!Array.isArray(list)) throw invalid();
  const fields: Field[] = [];
  let offset = 0;
  for (const entry of list) {
    if (!Array.isArray(entry) || entry.length < 2) throw invalid();
    const [name, title] = [entry[0]].flat().reverse();
    let [given, shape] = [entry[1], shapeIn(entry[2])];
    // The type may itself be (type, shape).
    while (Array.isArray(given) && given.length === 2 && isSubarray(given))
      [given, shape] = [given[0], [...shape, ...shapeIn(given[1])]];
    if (typeof name !== "string") throw invalid();
    checkSizes(shape);
    const type = typeof given === "string" ? given : recordIn(given);
    const field = { name, title: title === undefined ? undefined : String(title), offset, shape, type };
    if (name !== "" || typeof type !== "string" || !type.includes("V")) fields.push(field);
    offset += fieldWidthOf(field);
  }
  if (!Number.isSafeInteger(offset) || new Set(fields.map(({ name }) => name)).size < fields.length)
    throw invalid();
  return { width: offset, fields };
}

const isSubarray = ([, shape]: Literal[]): boolean =>
  [shape].flat().every((size) => typeof size === "number");

/** The Python list that `text` starts with. */
export const leadingList = (text: string): string => text.slice(0, parseLiteral(text)[1]);

/** `text` is a Python list, which is matched and never evaluated. */
export const parseFields = (text: string): RecordType => recordIn(parseLiteral(text)[0]);
