// Lays a value out as groups and arrays, before anything is written.
import { isComplex, isFloating } from "../../protocol/dtype.ts";
import { toList } from "../../torch/elements/read.ts";
import { isObject, ownValue, setMember } from "../../torch/members.ts";
import { equal } from "../../torch/operations/logic.ts";
import { describe, Tensor } from "../../torch/tensor.ts";
import { fromBytes } from "../encoded/blocks.ts";
import { COORDINATES, DIMENSIONS } from "../labels.ts";
import { warnOfLeftOut, type Losses } from "../losses.ts";
import {
  ATTRIBUTES,
  METADATA,
  Unread,
  asBytes,
  asTensor,
  checkDepth,
  hiddenOf,
  isNumbers,
  membersOf,
  visitMembers,
  type PathSegment,
} from "../members.ts";
import { withStoredFloats } from "../stored-types.ts";
import { dimensionNamesOf, multiscalesIn } from "./conventions.ts";
import { Float } from "./json.ts";
import { folderNameFor, ORIGINAL_NAMES, unnamed } from "./names.ts";
import { textArrayOf } from "./texts.ts";

const MOST_IN_ATTRIBUTE = 1 << 16;
/** xarray unpacks values in the type of these, and an integer cannot hold the NaN of a missing value. */
const FLOAT_ATTRIBUTES: readonly unknown[] = ["scale_factor", "add_offset"];

export interface Contents {
  readonly shape: readonly number[];
  readonly dimensions: readonly string[];
  /** A tensor, or nested texts. */
  readonly elements: unknown;
  /** Whether its texts are saved as bytes, and not as Unicode. */
  readonly isBytes?: boolean;
  /** NumPy's type, for int64 elements that are dates or time spans. */
  readonly time?: string;
}

export interface PlannedNode {
  /** Empty for the root, and otherwise it ends in a slash. */
  readonly path: string;
  readonly value: unknown;
  readonly attributes: Record<string, unknown>;
  /** Only for an array. */
  readonly contents?: Contents;
  readonly members: Map<string, PlannedNode>;
}

/** Undefined for what JSON cannot hold. `open` has the containers around it. */
function asJson(value: unknown, open: unknown[] = []): unknown {
  if (typeof value === "function" || typeof value === "symbol" || open.includes(value)) return undefined;
  if (!isObject(value)) return value ?? null;
  checkDepth(open.length);
  const tensor = Array.isArray(value) ? undefined : asTensor(value);
  if (tensor) {
    if (isComplex(tensor.dtype) || tensor.numel() > MOST_IN_ATTRIBUTE) return undefined;
    const marked = (item: unknown): unknown =>
      Array.isArray(item) ? item.map(marked) : new Float(item as number);
    return isFloating(tensor.dtype) ? marked(toList(tensor)) : toList(tensor);
  }
  const inner = [...open, value];
  const members = membersOf(value)?.map(([key, member]) => [key, asJson(member, inner)] as const);
  if (!members || members.some(([key, member]) => isObject(key) || member === undefined)) return undefined;
  const isList = Array.isArray(value) || value instanceof Set;
  return isList ? members.map(([, member]) => member) : (Object.fromEntries(members) as unknown);
}

function attributesFor(value: unknown, name: string, losses: Losses): Record<string, unknown> {
  const attributes = {};
  for (const [kind, hidden] of hiddenOf(value)) {
    for (const [key, member] of kind === METADATA ? [[kind, hidden]] : (membersOf(hidden) ?? [])) {
      // A state dict's versions of modules mean nothing outside PyTorch.
      if (key === "_metadata" && isObject(member) && ownValue(member, "")) continue;
      const isFloat = typeof member === "number" && FLOAT_ATTRIBUTES.includes(key);
      const json = key === ORIGINAL_NAMES ? undefined : isFloat ? new Float(member) : asJson(member);
      if (json !== undefined) setMember(attributes, String(key), json);
      else losses.add([name, kind, key].filter((part) => part !== "").join("."), member, true);
    }
  }
  return attributes;
}

function elementsOf(value: unknown): Omit<Contents, "dimensions"> | undefined {
  const texts = textArrayOf(value);
  if (texts) return { ...texts, elements: value };
  const tensor = asTensor(value);
  if (tensor) return { shape: tensor.sizes, elements: tensor };
  if (typeof value === "bigint") return { shape: [], elements: String(value) };
  if (!(value instanceof Unread)) return undefined;
  const { type = "", shape, bytes } = value.stored ?? {};
  if (!/^<[Mm]8(\[\w+\])?$/.test(type) || !shape || !bytes) return undefined;
  return { shape, elements: timesIn(bytes, shape), time: type };
}

const timesIn = (bytes: Tensor, shape: readonly number[]): Tensor =>
  fromBytes(asBytes(bytes), shape, "int64");

function contentsOf(value: unknown, names?: readonly (string | null)[]): Contents | undefined {
  const found = elementsOf(value);
  if (!found) return undefined;
  const { shape } = found;
  // NetCDF's texts have a last dimension, along their letters.
  const given =
    names ??
    dimensionNamesOf(value, shape.length) ??
    (Array.isArray(found.elements) ? dimensionNamesOf(value, shape.length + 1) : undefined);
  const repeatOf = (dim: number): number =>
    shape.slice(0, dim + 1).filter((size) => size === shape[dim]).length;
  return { ...found, dimensions: shape.map((size, dim) => given?.[dim] ?? unnamed(size, repeatOf(dim))) };
}

function addNode(
  parent: PlannedNode | undefined,
  key: string,
  node: Omit<PlannedNode, "path" | "members">,
): PlannedNode {
  const name = folderNameFor(key);
  const added: PlannedNode = { ...node, path: parent ? `${parent.path}${name}/` : "", members: new Map() };
  if (node.contents && dimensionNamesOf(node.value, node.contents.shape.length))
    Reflect.deleteProperty(node.attributes, DIMENSIONS);
  if (!parent) return added;
  if (parent.members.has(name)) throw new Error(`two members would both be named "${parent.path}${name}"`);
  parent.members.set(name, added);
  if (name !== key) setMember((parent.attributes[ORIGINAL_NAMES] ??= {}), name, key);
  return added;
}

/** Gives a tensor's coordinates a place beside it, as xarray has them, unless the store holds them already. */
function addCoordinates(
  { value, path, contents }: PlannedNode,
  groups: readonly PlannedNode[],
  losses: Losses,
): void {
  const attributes = isObject(value) && ownValue(value, ATTRIBUTES);
  const coordinates = isObject(attributes) && ownValue(attributes, COORDINATES);
  if (!contents || !isObject(coordinates)) return;
  if (groups.some((group) => multiscalesIn(group.attributes).length > 0)) return;
  const parent = groups.at(-1);
  for (const [dim, name] of contents.dimensions.entries()) {
    if (!Object.hasOwn(coordinates, name)) continue;
    const vector: unknown = Reflect.get(coordinates, name);
    const held = groups.flatMap(({ members }) => members.get(folderNameFor(name)) ?? []);
    if (held.some((node) => node.value === vector)) continue;
    const own = contentsOf(vector, [name]);
    const isFree = parent && !parent.members.has(folderNameFor(name));
    if (isFree && own?.shape.join() === String(contents.shape[dim]))
      addNode(parent, name, {
        value: vector,
        attributes: attributesFor(vector, name, losses),
        contents: own,
      });
    else if (!held.some((node) => isSame(node.value, vector)))
      warnOfLeftOut(
        [path + name],
        `the coordinates of a tensor that ${parent ? "has a neighbour of that name" : "is in no group; save it as { name: tensor }"}`,
      );
  }
}

const isSame = (a: unknown, b: unknown): boolean => a instanceof Tensor && b instanceof Tensor && equal(a, b);

/** The root, through which every node is reached. */
export function planStore(root: unknown, losses: Losses): PlannedNode {
  const open: PlannedNode[] = [];
  const arrays: [PlannedNode, PlannedNode[]][] = [];
  const add = (name: string, value: unknown, segments: readonly PathSegment[], contents?: Contents): void => {
    const { key, index } = segments.at(-1) ?? {};
    const label = typeof key === "string" ? key : String(typeof key === "number" ? key : index);
    open.length = segments.length;
    const node = addNode(open.at(-1), label, {
      value,
      attributes: attributesFor(value, name, losses),
      contents,
    });
    if (contents) arrays.push([node, [...open]]);
    open.push(node);
  };
  visitMembers(root, {
    repeats: "acyclic",
    isWhole: (value) => isNumbers(value) || !!textArrayOf(value),
    onContainer: add,
    onLeaf(name, value, segments) {
      const { container, key } = segments.at(-1) ?? {};
      const contents = contentsOf(withStoredFloats(value, container, key));
      if (contents) return add(name, value, segments, contents);
      if (segments.length === 0 || !(value == null || value instanceof Unread))
        throw new TypeError(
          `${name ? `"${name}"` : "the value"} is ${describe(value)}, which cannot be saved`,
        );
      losses.add(name, value);
    },
    onRepeat: (name) => losses.add(name, null),
  });
  for (const [node, groups] of arrays) addCoordinates(node, groups, losses);
  return open[0];
}
