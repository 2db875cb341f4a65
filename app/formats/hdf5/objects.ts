// Walks a file's groups and links, and gives its objects with their attributes. No dataset is read yet.
import { isComplex } from "../../protocol/dtype.ts";
import { toList } from "../../torch/elements/read.ts";
import { reshape } from "../../torch/operations/reshaping.ts";
import { Tensor } from "../../torch/tensor.ts";
import { checkDepth, unread, type Unread } from "../members.ts";
import type { Hdf5File, Place } from "./file.ts";
import { Refusal } from "./thread.ts";
import type { ValueReader } from "./values.ts";

/** In the order of H5G_obj_t. */
const KINDS = ["group", "dataset", "datatype"] as const;
const MANGLED = "its name is not UTF-8";
/** Conventions keep only short lists in attributes, and each of NetCDF's markers costs a pass over its variable. */
const MOST_NUMBERS = 1024;

export type Link = Hdf5Object | Unread;

export interface Hdf5Object extends Place {
  readonly kind: (typeof KINDS)[number];
  readonly attributes: Map<string, unknown>;
  /** Empty unless it is a group. */
  readonly links: ReadonlyMap<string, Link>;
}

/** The real numbers in an attribute, if that is what it holds. */
export function numbersIn(attribute: unknown): (number | bigint)[] | undefined {
  if (!(attribute instanceof Tensor) || isComplex(attribute.dtype) || attribute.dtype === "bool")
    return undefined;
  if (attribute.numel() > MOST_NUMBERS) return undefined;
  return toList(reshape(attribute, [attribute.numel()])) as (number | bigint)[];
}

/** Says where in the file any refusal in `body` arose. */
export function at<Result>(path: string, body: () => Result): Result {
  try {
    return body();
  } catch (error) {
    throw error instanceof Refusal ? new Error(`at "${path}", ${error.message}`, { cause: error }) : error;
  }
}

function isRefused(attempt: () => unknown): boolean {
  try {
    attempt();
    return false;
  } catch (error) {
    if (error instanceof Refusal) return true;
    throw error;
  }
}

/** h5wasm garbles a name that is not UTF-8, and then cannot find it again. */
const isMangled = (name: string, find: () => unknown): boolean => /\P{ASCII}/u.test(name) && isRefused(find);

export class Objects {
  /** All links to an object share one entry, so cycles end. References give these addresses too. */
  readonly byAddress = new Map<number, Hdf5Object>();
  readonly root: Hdf5Object;

  constructor(
    private readonly file: Hdf5File,
    private readonly values: ValueReader,
  ) {
    this.root = this.object("/", 0);
    // An attribute may refer to any object, so all are found first.
    for (const object of this.byAddress.values()) at(object.path, () => this.readAttributes(object));
  }

  private object(path: string, depth: number): Hdf5Object {
    checkDepth(depth);
    const address = this.file.addressOf(path);
    const known = this.byAddress.get(address);
    if (known) return known;
    const kind = path === "/" ? "group" : (KINDS[this.file.call("get_type", path)] ?? "datatype");
    const links = new Map<string, Link>();
    const object = { path, address, kind, links, attributes: new Map<string, unknown>() };
    this.byAddress.set(address, object);
    this.file.paths.set(address, path);
    for (const name of kind === "group" ? this.file.call("get_names", path, false) : []) {
      const memberPath = `${path === "/" ? "" : path}/${name}`;
      const find = (): unknown => this.file.call("get_symbolic_link", memberPath);
      const follow = (): Link => this.link(memberPath, depth + 1);
      links.set(name, isMangled(name, find) ? unread(MANGLED) : at(memberPath, follow));
    }
    return object;
  }

  private link(path: string, depth: number): Link {
    const { filename, obj_path } = this.file.call("get_external_link", path);
    if (filename !== undefined) {
      const type = `a link to "${obj_path}" in "${filename}"`;
      return unread(`it is a link into another file, "${filename}"`, {}, { type, isArray: true });
    }
    const target = this.file.call("get_symbolic_link", path);
    if (target !== null && isRefused(() => this.file.addressOf(path))) {
      const type = `a link to "${target}"`;
      return unread(`it is ${type}, which is not in this file`, {}, { type });
    }
    return this.object(path, depth);
  }

  private readAttributes(owner: Hdf5Object): void {
    const read = this.values.attributeReader(owner);
    for (const name of this.file.call("get_attribute_names", owner.path)) {
      const find = (): unknown => this.file.call("get_attribute_metadata", owner.path, name);
      owner.attributes.set(name, isMangled(name, find) ? unread(MANGLED) : read(name));
    }
  }
}
