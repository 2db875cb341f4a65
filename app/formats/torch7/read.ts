// The second of two passes over a Torch7 file: makes plain data of what parser.ts has described.
import { factory } from "../../torch/classes/registry.ts";
import { isTensor } from "../../torch/tensor.ts";
import { containerFor, put } from "../dictionaries.ts";
import { ByteReader } from "../io/byte-reader.ts";
import type { Source } from "../io/source.ts";
import { checkDepth, membersOf } from "../members.ts";
import {
  FUNCTIONS,
  MARKERS,
  TABLE,
  withTorchClass,
  LuaFunction,
  Parser,
  Table,
  TorchObject,
} from "./parser.ts";
import { asciiTokens, binaryTokens } from "./tokens.ts";

/** Whether the keys are 1 to n, in any order. */
function isSequence(keys: readonly unknown[]): boolean {
  const inRange = (key: unknown): boolean =>
    typeof key === "number" && Number.isInteger(key) && key >= 1 && key <= keys.length;
  return keys.length > 0 && keys.every(inRange) && new Set(keys).size === keys.length;
}

/**
 * An instance of a registered class, made without its constructor; or else the class's name and the fields.
 */
function blankFor({ className, version }: TorchObject): object {
  const blank = className.startsWith("torch.") ? undefined : factory(className)?.();
  if (blank && !isTensor(blank) && membersOf(blank)) return blank;
  return version === 1 ? { __class__: className } : { __class__: className, __version__: version };
}

function blankTable({ keys, className }: Table): object {
  const container = isSequence(keys) ? [] : containerFor(keys);
  const name = className ?? (keys.includes("__class__") ? TABLE : undefined);
  return name === undefined ? container : withTorchClass(container, name);
}

/** Whether an instance's state can lie beside its markers. */
const areFields = ({ keys, className }: Table): boolean =>
  className === undefined &&
  keys.every((key) => typeof key === "string" && !MARKERS.includes(key) && key !== "__state__");

function toData(root: unknown): unknown {
  const made = new Map<object, object>();
  const fill = (container: object, { keys, values }: Table, depth: number): void => {
    for (let place = 0; place < keys.length; place++) {
      const [key, value] = [convert(keys[place], depth + 1), convert(values[place], depth + 1)];
      if (Array.isArray(container)) container[(key as number) - 1] = value;
      else put(container, key, value);
    }
  };
  const convert = (value: unknown, depth: number): unknown => {
    if (!(value instanceof Table || value instanceof TorchObject || value instanceof LuaFunction))
      return value;
    const known = made.get(value);
    if (known) return known;
    checkDepth(depth);
    if (value instanceof LuaFunction) {
      const described = { __class__: FUNCTIONS.get(value.tag), code: value.code };
      made.set(value, described);
      return Object.assign(described, { upvalues: convert(value.upvalues, depth + 1) });
    }
    const container = value instanceof TorchObject ? blankFor(value) : blankTable(value);
    made.set(value, container);
    const fields = value instanceof TorchObject ? value.state : value;
    if (fields instanceof Table && (fields === value || areFields(fields))) fill(container, fields, depth);
    else put(container, "__state__", convert(fields, depth + 1));
    return container;
  };
  return convert(root, 0);
}

export function readTorch7(source: Source): unknown {
  const reader = new ByteReader(source, "a value");
  const isAscii = /^\d\s/.test(source.head(2).toString("latin1"));
  const value = new Parser(isAscii ? asciiTokens(reader) : binaryTokens(reader)).value();
  const { remaining } = reader;
  const isOver =
    remaining === 0 || (isAscii && remaining < 1000 && reader.bytes(remaining).toString().trim() === "");
  if (!isOver)
    throw new Error(`${remaining} bytes follow its value, so it is damaged or holds several values`);
  return toData(value);
}
