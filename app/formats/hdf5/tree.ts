// Makes plain values of a file's objects, by the conventions of whatever wrote it.
import { isPlainObject, setMember } from "../../torch/members.ts";
import { looksLikeNumber } from "../dictionaries.ts";
import { warn } from "../io/progress.ts";
import { MEMBERS } from "../labels.ts";
import { ATTRIBUTES, Unread, checkDepth, withHidden } from "../members.ts";
import { withNotes } from "../provenance.ts";
import { ExternalLink, at, type Hdf5Object, type Link } from "./objects.ts";

const MOST_WARNINGS = 10;

/** Where a member belongs. The container is the value that is being read, or an array or object inside it. */
export type Slot = readonly [container: object, key: string, link: Link];

export interface Reading {
  readonly value: unknown;
  readonly attributes: Iterable<readonly [name: string, value: unknown]>;
  /** These are filled afterwards, so that a value can contain itself. */
  readonly slots?: Iterable<Slot>;
  /** Called once the value has its attributes. `later` gives a function that has an object's value once the file is read. */
  readonly label?: (later: (object: Hdf5Object) => () => unknown) => void;
}

/** What an object stands for. */
export type Convention = (object: Hdf5Object) => Reading;

export function groupOf(links: Iterable<readonly [string, Link]>): Pick<Reading, "value" | "slots"> {
  const value = {};
  return { value, slots: Array.from(links, ([name, link]) => [value, name, link]) };
}

/** A name that is taken gets another underscore, so that nothing of ours replaces what the file holds. */
function add(owner: object, name: string, value: unknown): void {
  if (Object.hasOwn(owner, name)) add(owner, `_${name}`, value);
  else setMember(owner, name, value);
}

export class TreeReader {
  private readonly warnings: string[] = [];
  private readonly awaited: [Hdf5Object, { value?: unknown }][] = [];
  private readonly read = new Map<Hdf5Object, { value: unknown; attributes: object }>();

  constructor(
    private readonly convention: Convention,
    private readonly follow: (link: ExternalLink) => unknown,
  ) {}

  whole(root: Hdf5Object): unknown {
    const value = this.valueOf(root);
    for (const [object, box] of this.awaited) box.value = this.valueOf(object);
    return value;
  }

  /** What a link leads to. Each object is read once. */
  valueOf(link: Link): unknown {
    if (link instanceof Unread) return link instanceof ExternalLink ? this.follow(link) : link;
    return this.object(link, link.path === "/" ? "" : link.path, 0).value;
  }

  warnOfUnread(): void {
    const { warnings } = this;
    for (const warning of warnings.slice(0, MOST_WARNINGS)) warn(warning);
    if (warnings.length > MOST_WARNINGS) warn(`${warnings.length} members in all were not read`);
  }

  /** `name` is for warnings. */
  private object(object: Hdf5Object, name: string, depth: number): { value: unknown; attributes: object } {
    checkDepth(depth);
    const known = this.read.get(object);
    if (known) return known;
    const { value, attributes, slots = [], label } = at(object.path, () => this.convention(object));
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
    label?.((other) => this.later(other));
    return result;
  }

  private noteUnread(path: string, value: unknown, mayHaveFields: boolean): void {
    if (value instanceof Unread) this.warnings.push(`"${path}" was not read, because ${value.__unread__}`);
    else if (mayHaveFields && isPlainObject(value))
      for (const [name, field] of Object.entries(value)) this.noteUnread(`${path}/${name}`, field, true);
  }

  private later(object: Hdf5Object): () => unknown {
    const box: { value?: unknown } = {};
    this.awaited.push([object, box]);
    return () => box.value;
  }

  /** Gives the attributes that members cannot carry themselves, by container and key. */
  private fill(slots: Iterable<Slot>, name: string, depth: number): Map<object, object> {
    const stranded = new Map<object, object>();
    const orders = new Map<object, string[]>();
    for (const [container, key, link] of slots) {
      if (!orders.has(container)) orders.set(container, []);
      orders.get(container)!.push(key);
      const path = `${name}/${key}`;
      const { value, attributes } =
        link instanceof Unread
          ? { value: this.valueOf(link), attributes: {} }
          : this.object(link, path, depth + 1);
      setMember(container, key, value);
      this.noteUnread(path, value, !(link instanceof Unread) && link.kind === "dataset");
      if (value instanceof Object || Object.keys(attributes).length === 0) continue;
      const members = stranded.get(container) ?? {};
      setMember(members, key, attributes);
      stranded.set(container, members);
    }
    for (const [container, order] of orders)
      if (!Array.isArray(container) && order.some(looksLikeNumber)) withNotes(container, { order });
    return stranded;
  }
}
