// A schema is a tree, and each of its leaves is stored as a column. Structs give a leaf its path of names, and lists
// and maps give it dimensions, so a list of structs is read as a struct of lists.
import { countText } from "../../text/numbers.ts";
import { MOST_COLUMNS } from "../table/limits.ts";
import { Fields, type StructOf } from "./thrift.ts";

export const SCHEMA_ELEMENT = new Fields({
  type: [1],
  type_length: [2],
  repetition_type: [3],
  name: [4],
  num_children: [5],
  converted_type: [6],
  scale: [7],
  precision: [8],
  // The logical type.
  string: [10, 1],
  map: [10, 2],
  list: [10, 3],
  enum: [10, 4],
  decimalScale: [10, 5, 1],
  decimalPrecision: [10, 5, 2],
  date: [10, 6],
  timeInMilliseconds: [10, 7, 2, 1],
  timeInMicroseconds: [10, 7, 2, 2],
  timeInNanoseconds: [10, 7, 2, 3],
  isAdjustedToUTC: [10, 8, 1],
  timestampInMilliseconds: [10, 8, 2, 1],
  timestampInMicroseconds: [10, 8, 2, 2],
  timestampInNanoseconds: [10, 8, 2, 3],
  bitWidth: [10, 10, 1],
  isSigned: [10, 10, 2],
  json: [10, 12],
  uuid: [10, 14],
  float16: [10, 15],
});

export type SchemaElement = StructOf<typeof SCHEMA_ELEMENT>;

/** The older way to give a logical type, in the order of its numbers. */
const CONVERTED_TYPES =
  `UTF8 MAP MAP_KEY_VALUE LIST ENUM DECIMAL DATE TIME_MILLIS TIME_MICROS TIMESTAMP_MILLIS TIMESTAMP_MICROS
  UINT_8 UINT_16 UINT_32 UINT_64 INT_8 INT_16 INT_32 INT_64 JSON BSON INTERVAL`.split(/\s+/);

export const convertedTypeOf = (element: SchemaElement): string =>
  CONVERTED_TYPES[element.number("converted_type") ?? -1] ?? "";

const [REQUIRED, REPEATED] = [0, 2];
const DEEPEST = 64;

interface Place {
  /** Its names are made unique. */
  readonly path: readonly string[];
  /** The definition level of an entry that has a value. */
  readonly valueLevel: number;
  /** For each list that it lies in, from the outermost: the definition level of an item. One less is an empty list. */
  readonly itemLevels: readonly number[];
}

export interface Leaf extends Place {
  readonly element: SchemaElement;
}

interface Node {
  readonly element: SchemaElement;
  readonly name: string;
  readonly children: readonly Node[];
}

/** The elements come depth first. */
function treeOf(elements: readonly SchemaElement[]): Node {
  let next = 0;
  const take = (depth: number): Node => {
    if (depth > DEEPEST) throw new Error(`the schema is nested deeper than the limit of ${DEEPEST} levels`);
    const element = elements.at(next++);
    if (!element) throw new Error("the schema ends too soon");
    const children = [];
    for (let left = element.number("num_children") ?? 0; left > 0; left--) children.push(take(depth + 1));
    return { element, name: element.text("name") ?? "", children };
  };
  const root = take(0);
  if (next < elements.length) throw new Error("the schema has elements outside its tree");
  return root;
}

const isRepeated = ({ element }: Node): boolean => element.number("repetition_type") === REPEATED;

/** A second "a" is "a_2", as in a table of text. */
function uniqueNames(nodes: readonly Node[]): string[] {
  const taken = new Set(nodes.map(({ name }) => name));
  const uses = new Map<string, number>();
  return nodes.map(({ name }) => {
    let [key, use] = [name, uses.get(name) ?? 1];
    if (uses.has(name)) while (taken.has(key)) key = `${name}_${++use}`;
    uses.set(name, use);
    taken.add(key);
    return key;
  });
}

/** Whether a list's repeated group only wraps the item. In the older layouts, that group is the item. */
function isWrapper({ name, children }: Node, list: Node): boolean {
  return (
    children.length === 1 && !isRepeated(children[0]) && name !== "array" && name !== `${list.name}_tuple`
  );
}

/** A map's key and value are known by their places, since writers name them in several ways. */
function asPair(pair: Node): Node {
  const children = pair.children.map((child, place) => ({ ...child, name: place === 0 ? "key" : "value" }));
  return children.length > 2 ? pair : { ...pair, children };
}

export function leavesIn(elements: readonly SchemaElement[]): Leaf[] {
  const leaves: Leaf[] = [];
  const addFields = ({ children }: Node, place: Place): void =>
    uniqueNames(children).forEach((name, index) =>
      add(children[index], { ...place, path: [...place.path, name] }),
    );
  const add = (node: Node, outer: Place, wrapsItem = false): void => {
    const { element, children } = node;
    const valueLevel = outer.valueLevel + Number(element.count("repetition_type") !== REQUIRED);
    const itemLevels = isRepeated(node) ? [...outer.itemLevels, valueLevel] : outer.itemLevels;
    const place = { path: outer.path, valueLevel, itemLevels };
    if (children.length === 0 && element.has("type")) return void leaves.push({ ...place, element });
    if (wrapsItem) return add(children[0], place);
    const converted = convertedTypeOf(element);
    const isList = element.has("list") || converted === "LIST";
    const isCollection = isList || element.has("map") || converted.startsWith("MAP");
    if (!isCollection || children.length !== 1 || !isRepeated(children[0])) return addFields(node, place);
    if (isList) add(children[0], place, isWrapper(children[0], node));
    else add(asPair(children[0]), place);
  };
  addFields(treeOf(elements), { path: [], valueLevel: 0, itemLevels: [] });
  if (leaves.length > MOST_COLUMNS)
    throw new Error(`there are more than the limit of ${countText(MOST_COLUMNS)} columns`);
  return leaves;
}
