import { inspect } from "node:util";
import { tableColumns } from "../../../display/describe-labels.ts";
import { describeTensor, retained } from "../../../display/describe-tensor.ts";
import { watchesOf } from "../../../display/gradient-watch.ts";
import { type Presentation, presenterOf } from "../../../display/presentation.ts";
import { thumbnailOf } from "../../../plots/thumbnail.ts";
import { visibleMarks, visible } from "../../../protocol/plain-text.ts";
import { print, printInline } from "../../../torch/elements/printing.ts";
import {
  isObject,
  isPlainObject,
  isProxied,
  eachMember,
  namesOf,
  namedResults,
} from "../../../torch/members.ts";
import { Tensor } from "../../../torch/tensor.ts";

/** What fits beside the inspector in a window of the usual size. */
const LINE_LENGTH = 88;
/** As many items of an array as `inspect` shows. */
const SHOWN_ITEMS = 100;

/** Drops elements from the end until the text fits. The type and the size always stay. */
function fit(text: string, length: number): string {
  if (text.length <= length || !text.includes(": ")) return text;
  const cut = text.lastIndexOf(", ", length - ", …]]]".length);
  const kept = cut < 0 ? `${text.slice(0, text.indexOf(": "))}: …` : `${text.slice(0, cut)}, …`;
  return kept + "]".repeat(kept.split("[").length - kept.split("]").length);
}

function outline(value: unknown, ancestors: readonly unknown[], depth: number, label: string): unknown {
  if (!isObject(value) || isProxied(value)) return value;
  if (value instanceof Tensor) {
    const mostCharacters = LINE_LENGTH - 2 * ancestors.length - `'${label}': ,`.length;
    return { [inspect.custom]: () => fit(printInline(value), mostCharacters) };
  }
  if (ancestors.length > depth || ancestors.includes(value)) return value;
  const outlineMember = (member: unknown, name: string): unknown =>
    outline(member, [...ancestors, value], depth, name);

  const results = namedResults(value);
  if (results)
    return Object.assign(
      [],
      Object.fromEntries(results.map(([name, item]) => [name, outlineMember(item, name)])),
    );
  const isArray = Array.isArray(value);
  if (!isArray && !isPlainObject(value)) return value;
  const changes: PropertyDescriptorMap = Object.create(null) as PropertyDescriptorMap;
  for (const [key, member] of eachMember(value)) {
    if (key === SHOWN_ITEMS) break;
    const outlined = outlineMember(member, String(key));
    if (!Object.is(outlined, member)) changes[String(key)] = { value: outlined, enumerable: true };
  }
  if (namesOf(changes).length === 0) return value;
  const copy: unknown = isArray ? [] : Object.create(Object.getPrototypeOf(value) as object | null);
  return Object.defineProperties(copy, { ...Object.getOwnPropertyDescriptors<object>(value), ...changes });
}

/**
 * A stand-in to print for a value that holds tensors: each takes one short line, and results go by their field
 * names. Any other value comes back as it is.
 */
function outlineTensors(value: unknown, depth: number): unknown {
  return outline(value, [], depth, "");
}

const GAP = "...";
const LONGEST_NAME = 24;

/** Puts a row of names over a printed matrix or vector, whose middle columns may have been left out. */
function withColumnNames(printed: string, names: readonly string[]): string {
  const lines = printed.split("\n");
  const rows = lines.slice(0, -1).map((line) => line.trim().split(/ +/));
  if (rows.length === 0) return printed;
  const gap = rows[0].indexOf(GAP);
  const shown = gap < 0 ? names : [...names.slice(0, gap), GAP, ...names.slice(gap + 1 - rows[0].length)];
  const header = shown.map((name) => {
    const text = visible(name.replace(/[\t\r\n]/g, " "));
    return text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME - 1)}…` : text;
  });
  const table = [header, ...rows];
  const widths = header.map((_, column) => Math.max(...table.map((row) => row[column].length)));
  const aligned = table.map((row) => row.map((text, column) => text.padStart(widths[column])).join("  "));
  return [...aligned, lines.at(-1)].join("\n");
}

const VALUE_LENGTH = 100_000;
const VALUE_DEPTH = 4;

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** As in a console, a string that is a "message" is shown without quotes. */
export function describeValue(value: unknown, role: "result" | "message" = "result"): Presentation {
  const presenter = presenterOf(value);
  if (presenter) return presenter();
  if (value instanceof Tensor) {
    const described = describeTensor(value);
    const columns = tableColumns(value);
    const text = columns && value.ndim <= 2 ? withColumnNames(print(value), columns) : inspect(value);
    const output = { kind: "tensor", ...described, text } as const;
    const thumbnail = thumbnailOf(value);
    const [keep, watches] = [retained(value), watchesOf([value])];
    return thumbnail
      ? { output: { ...output, figure: thumbnail.figure }, keep: [keep, thumbnail.keep], watches }
      : { output, keep, watches };
  }
  const text =
    typeof value === "string" && role === "message"
      ? value
      : visibleMarks(inspect(outlineTensors(value, VALUE_DEPTH), { depth: VALUE_DEPTH, breakLength: 100 }));
  return { output: { kind: "value", text: shorten(text, VALUE_LENGTH) } };
}
