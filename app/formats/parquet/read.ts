import { isUtf8 } from "node:buffer";
import { setMember } from "../../torch/members.ts";
import { Tensor, describe } from "../../torch/tensor.ts";
import { addFlat } from "../flatten.ts";
import { flagOf, within, type Options } from "../format.ts";
import { listed, warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { withLabels } from "../labels.ts";
import { Unread, isTexts, warnOfUnread } from "../members.ts";
import { Allowance } from "./allowance.ts";
import { ARROW_SCHEMA, readArrowSchema, type ArrowField } from "./arrow-schema.ts";
import { Column } from "./column.ts";
import { flatColumnsOf } from "./flat-columns.ts";
import { readFooter, type Footer } from "./footer.ts";
import { Member } from "./member.ts";
import { PANDAS, indexOf, type Index } from "./pandas.ts";

/** These repeat the schema for one program or another. */
const SCHEMA_KEYS = [ARROW_SCHEMA, PANDAS, "org.apache.spark.sql.parquet.row.metadata"];

export function arrowFieldsOf({ metadata, leaves }: Footer): ArrowField[] {
  const schema = metadata.get(ARROW_SCHEMA);
  if (!schema) return [];
  const fields = readArrowSchema(schema);
  if (fields?.length === leaves.length) return fields;
  warn("the Arrow schema in its metadata does not describe its columns, so it is ignored");
  return [];
}

/** Whether the option `columns` asks for the column at a path, or for a struct around it. */
function choiceOf(
  options: Options,
  paths: readonly (readonly string[])[],
): (path: readonly string[]) => boolean {
  if (options.columns === undefined) return () => true;
  // The command line gives a name such as 7 as a number.
  const names = [options.columns].flat().map((name) => (typeof name === "number" ? String(name) : name));
  if (!isTexts(names))
    throw new TypeError(`columns must be an array of names, but got ${describe(options.columns)}`);
  const namesOf = (path: readonly string[]): string[] =>
    path.map((_, depth) => path.slice(0, depth + 1).join("."));
  const [known, chosen] = [new Set(paths.flatMap(namesOf)), new Set(names)];
  const unknown = names.find((name) => !known.has(name));
  if (unknown !== undefined)
    throw new Error(
      `it has no column "${unknown}", but ${listed(
        [...known].map((name) => `"${name}"`),
        20,
      )}`,
    );
  return (path) => namesOf(path).some((name) => chosen.has(name));
}

interface Table {
  readonly footer: Footer;
  readonly members: readonly Member[];
  readonly allowance: Allowance;
  readonly index: Index | undefined;
}

const inColumn = <Result>({ name }: Column, body: () => Result): Result => within(`column "${name}"`, body);

function openTable(source: Source, options: Options, isInFull: boolean): Table {
  const allowance = new Allowance(flagOf(options, "inFull", isInFull));
  const roundsIntegers = flagOf(options, "roundIntegers", false);
  const footer = readFooter(source);
  const [fields, index] = [arrowFieldsOf(footer), indexOf(footer)];
  const isChosen = choiceOf(options, [
    ...footer.leaves.map(({ path }) => path),
    ...(index ? [[index.name]] : []),
  ]);
  const members = footer.leaves.flatMap((leaf, place) => {
    if (!isChosen(leaf.path)) return [];
    const column = new Column(source, footer, leaf, place);
    return inColumn(column, () => new Member(column, fields.at(place), allowance, roundsIntegers));
  });
  const reasonOf = ({ column }: Member): string | undefined => inColumn(column, () => column.whyUnreadable());
  if (members.length > 0 && members.every(reasonOf)) throw new Error(reasonOf(members[0]));
  return { footer, members, allowance, index: index && isChosen([index.name]) ? index : undefined };
}

function withMetadata<Root extends object>(root: Root, { metadata }: Footer): Root {
  const attributes = [...metadata]
    .filter(([key]) => !SCHEMA_KEYS.includes(key))
    .map(([key, bytes]) => [key, isUtf8(bytes) ? bytes.toString() : new Uint8Array(bytes)] as const);
  return attributes.length > 0 ? withLabels(root, { attributes }) : root;
}

type Columns = Record<string, unknown>;

function placeAt(root: Columns, path: readonly string[], value: unknown): void {
  let struct = root;
  for (const name of path.slice(0, -1)) {
    if (!Object.hasOwn(struct, name)) setMember(struct, name, {});
    struct = struct[name] as Columns;
  }
  setMember(struct, path[path.length - 1], value);
}

/** Names each tensor's rows after pandas' index, and gives them its values as coordinates. */
function labelRows(values: readonly unknown[], name: string, index: unknown): void {
  if (!(index instanceof Tensor)) return;
  for (const value of values) {
    if (!(value instanceof Tensor) || value === index || value.ndim > 2) continue;
    withLabels(value, {
      dimensions: [name, "item"].slice(0, value.ndim),
      coordinates: [[name, () => index]],
    });
  }
}

function nestedColumns({ footer, members, index }: Table): Columns {
  const root: Columns = {};
  if (index?.range) setMember(root, index.name, index.range());
  const values = members.map((member) => {
    const value = inColumn(member.column, () => member.read());
    placeAt(root, member.column.leaf.path, value);
    return value;
  });
  if (index) labelRows(values, index.name, root[index.name]);
  // To look through the whole root would meet every string.
  warnOfUnread(
    new Map(
      values.flatMap((value, place) =>
        value instanceof Unread ? [[members[place].column.name, value]] : [],
      ),
    ),
  );
  return withMetadata(root, footer);
}

function flatColumns({ footer, members, allowance, index }: Table): Map<string, unknown> {
  const columns = new Map<string, unknown>(index?.range ? [[index.name, index.range()]] : []);
  for (const member of members)
    for (const [name, column] of inColumn(member.column, () => flatColumnsOf(member, allowance)))
      addFlat(columns, name, column);
  return withMetadata(columns, footer);
}

export function readParquet(source: Source, options: Options): Columns {
  return nestedColumns(openTable(source, options, false));
}

export function readParquetInFull(source: Source, options: Options, isForTable = false): object {
  return (isForTable ? flatColumns : nestedColumns)(openTable(source, options, true));
}
