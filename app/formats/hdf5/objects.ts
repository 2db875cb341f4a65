// Walks a file's groups and links, and gives its objects. No dataset is read yet.
import { Unread, checkDepth, unread } from "../members.ts";
import { damaged } from "../format.ts";
import type { Hdf5File, Place } from "./file.ts";
import { MESSAGES } from "./headers/headers.ts";
import { linksOf, type Target } from "./headers/names.ts";
import { MANGLED, type ValueReader } from "./values.ts";

export type Link = Hdf5Object | Unread;
type Found = number | ExternalLink | undefined;

export class Hdf5Object implements Place {
  /** Empty unless it is a group. */
  readonly links = new Map<string, Link>();
  #attributes: Map<string, unknown> | undefined;

  constructor(
    readonly path: string,
    readonly address: number,
    readonly kind: "group" | "dataset" | "datatype",
    private readonly values: ValueReader,
  ) {}

  /** An attribute may refer to any object, so they are read once all are found. */
  get attributes(): Map<string, unknown> {
    return (this.#attributes ??= at(this.path, () => this.values.attributes(this)));
  }
}

/** It stays unread unless something follows it. */
export class ExternalLink extends Unread {
  readonly #file: string;
  readonly #path: string;

  constructor(file: string, path: string, obstacle?: string) {
    const reason = `it is a link into another file, "${file}"${obstacle ? `, but ${obstacle}` : ""}`;
    super(reason, { type: `a link to "${path}" in "${file}"`, isArray: true });
    [this.#file, this.#path] = [file, path];
  }

  get target(): [file: string, path: string] {
    return [this.#file, this.#path];
  }
}

/** Says where in the file any damage in `body` was found. */
export function at<Result>(path: string, body: () => Result): Result {
  try {
    return body();
  } catch (error) {
    if (!(error instanceof Error && /^it is (damaged|cut short)/.test(error.message))) throw error;
    throw new Error(`at "${path}", ${error.message}`, { cause: error });
  }
}

export class Objects {
  /** All links to an object share one entry, so cycles end. References give these addresses too. */
  readonly byAddress = new Map<number, Hdf5Object>();
  readonly root: Hdf5Object;
  /** A link that is being followed leads nowhere, so that a circle ends. */
  private readonly followed = new Map<Target, Found>();
  private readonly targets = new Map<number, ReadonlyMap<string, Target | null>>();

  constructor(
    private readonly file: Hdf5File,
    private readonly values: ValueReader,
  ) {
    const { root } = file.space;
    if (root === undefined || this.kindAt(root) !== "group") throw damaged("it has no root group");
    this.root = this.object("/", root, 0);
  }

  /** What a path from the root leads to. */
  find(path: string): Link | undefined {
    const found = this.resolve(this.root.address, { path }, 0);
    return typeof found === "number" ? this.byAddress.get(found) : found;
  }

  private kindAt(address: number): Hdf5Object["kind"] {
    const has = (type: number): boolean => this.file.headers.has(address, type);
    if (has(MESSAGES.symbolTable) || has(MESSAGES.linkInfo)) return "group";
    if (!has(MESSAGES.datatype)) throw damaged("an object is of no known kind");
    return has(MESSAGES.dataspace) || has(MESSAGES.layout) ? "dataset" : "datatype";
  }

  private targetsIn(address: number): ReadonlyMap<string, Target | null> {
    const targets = this.targets.get(address) ?? linksOf(this.file.headers, address);
    this.targets.set(address, targets);
    return targets;
  }

  private object(path: string, address: number, depth: number): Hdf5Object {
    checkDepth(depth);
    const known = this.byAddress.get(address);
    if (known) return known;
    const object = new Hdf5Object(path, address, this.kindAt(address), this.values);
    const { kind, links } = object;
    this.byAddress.set(address, object);
    this.file.paths.set(address, path);
    for (const [name, target] of kind === "group" ? this.targetsIn(address) : []) {
      const memberPath = `${path === "/" ? "" : path}/${name}`;
      links.set(
        name,
        at(memberPath, () => this.link(memberPath, address, target, depth + 1)),
      );
    }
    return object;
  }

  private link(path: string, group: number, target: Target | null, depth: number): Link {
    if (target === null) return unread(MANGLED);
    const found = this.resolve(group, target, depth);
    if (found !== undefined) return typeof found === "number" ? this.object(path, found, depth) : found;
    if (typeof target !== "object") return unread("it is a link of a kind that is not known");
    const type = `a link to "${target.path}"`;
    return unread(`it is ${type}, which is not in this file`, {}, { type });
  }

  private resolve(group: number, target: Target, depth: number): Found {
    if (typeof target !== "object") return target;
    if (target.file !== undefined) return new ExternalLink(target.file, target.path);
    if (this.followed.has(target)) return this.followed.get(target);
    checkDepth(depth);
    this.followed.set(target, undefined);
    const names = target.path.split("/").filter((name) => name !== "" && name !== ".");
    let found: Found = target.path.startsWith("/") ? this.file.space.root : group;
    let place = 0;
    for (; typeof found === "number" && place < names.length; place++)
      found = this.resolve(found, this.targetsIn(found).get(names[place]) ?? undefined, depth + 1);
    if (found instanceof ExternalLink)
      found = new ExternalLink(found.target[0], [found.target[1], ...names.slice(place)].join("/"));
    this.followed.set(target, found);
    return found;
  }
}
