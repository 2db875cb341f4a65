// Makes plain values of a file's objects, by the conventions of whatever wrote it.
import type { Metadata } from "h5wasm";
import { setMember } from "../../torch/members.ts";
import { warn } from "../io/progress.ts";
import { ATTRIBUTES, Unread, checkDepth, withHidden } from "../members.ts";
import { at, type Hdf5Object, type Link } from "./objects.ts";
import { noteCreationProperties } from "./stored-forms.ts";
import { isBool } from "./types.ts";
import type { ValueReader } from "./values.ts";

const MOST_WARNINGS = 10;
/** Among a value's attributes: how it was stored, where that no longer describes it. */
export const ENCODING = "__encoding__";
/** Among a container's attributes: those of its members that cannot carry any, such as strings. */
const MEMBERS = "__members__";

/** Where a member belongs. The container is the value that is being read, or an array or object inside it. */
export type Slot = readonly [container: object, key: string, link: Link];

export interface Reading {
  readonly value: unknown;
  readonly attributes: Iterable<readonly [name: string, value: unknown]>;
  /** These are filled afterwards, so that a value can contain itself. */
  readonly slots?: Iterable<Slot>;
}

/** What an object stands for. */
export type Convention = (object: Hdf5Object) => Reading;

export function groupOf(links: Iterable<readonly [string, Link]>): Pick<Reading, "value" | "slots"> {
  const value = {};
  return { value, slots: Array.from(links, ([name, link]) => [value, name, link]) };
}

/** The names of an enumeration's integers, as an attribute. */
export function enumerationOf(metadata: Metadata): [string, unknown][] {
  return metadata.enum_type && !isBool(metadata) ? [["__enum__", metadata.enum_type.members]] : [];
}

/** Each object as h5py gives it. */
export function plainConvention(values: ValueReader): Convention {
  return (object) => {
    if (object.kind === "group") return { ...groupOf(object.links), attributes: object.attributes };
    if (object.kind === "datatype") return { value: values.datatype(object), attributes: object.attributes };
    const metadata = values.metadata(object);
    noteCreationProperties(values.file, object, metadata);
    const attributes = [...object.attributes, ...enumerationOf(metadata)];
    return { value: values.dataset(object, metadata), attributes };
  };
}

/** A name that is taken gets another underscore, so that nothing of ours replaces what the file holds. */
function add(owner: object, name: string, value: unknown): void {
  if (Object.hasOwn(owner, name)) add(owner, `_${name}`, value);
  else setMember(owner, name, value);
}

class TreeReader {
  readonly warnings: string[] = [];
  private readonly read = new Map<Hdf5Object, { value: unknown; attributes: object }>();

  constructor(private readonly convention: Convention) {}

  /** `name` is for warnings. */
  object(object: Hdf5Object, name: string, depth: number): { value: unknown; attributes: object } {
    checkDepth(depth);
    const known = this.read.get(object);
    if (known) return known;
    const { value, attributes, slots = [] } = at(object.path, () => this.convention(object));
    const result = { value, attributes: {} };
    for (const [key, attribute] of attributes) add(result.attributes, key, attribute);
    this.read.set(object, result);
    const attributesByContainer = new Map(value instanceof Object ? [[value, result.attributes]] : []);
    for (const [container, members] of this.fill(slots, name, depth)) {
      const own = attributesByContainer.get(container) ?? {};
      add(own, MEMBERS, members);
      attributesByContainer.set(container, own);
    }
    for (const [container, own] of attributesByContainer) {
      if (!Object.hasOwn(container, ATTRIBUTES)) withHidden(container, ATTRIBUTES, own);
      else if (Object.keys(own).length > 0) add(container, ATTRIBUTES, own);
    }
    return result;
  }

  /** Gives the attributes that members cannot carry themselves, by container and key. */
  private fill(slots: Iterable<Slot>, name: string, depth: number): Map<object, object> {
    const stranded = new Map<object, object>();
    for (const [container, key, link] of slots) {
      const path = `${name}/${key}`;
      const { value, attributes } =
        link instanceof Unread ? { value: link, attributes: {} } : this.object(link, path, depth + 1);
      setMember(container, key, value);
      if (value instanceof Unread) this.warnings.push(`"${path}" was not read, because ${value.__unread__}`);
      if (value instanceof Object || Object.keys(attributes).length === 0) continue;
      const members = stranded.get(container) ?? {};
      setMember(members, key, attributes);
      stranded.set(container, members);
    }
    return stranded;
  }
}

export function readTree(root: Hdf5Object, convention: Convention): unknown {
  const reader = new TreeReader(convention);
  const { value } = reader.object(root, "", 0);
  const { warnings } = reader;
  for (const warning of warnings.slice(0, MOST_WARNINGS)) warn(warning);
  if (warnings.length > MOST_WARNINGS) warn(`${warnings.length} members in all were not read`);
  return value;
}
