// Walks a file's groups and links.
import { warn } from "../io/progress.ts";
import { Unread, checkDepth, setMember, unread } from "../members.ts";
import type { Hdf5File } from "./file.ts";
import { Refusal } from "./thread.ts";
import { ValueReader } from "./values.ts";

/** From H5G_obj_t. */
const GROUP = 0;
const DATASET = 1;
const ATTRIBUTES = "__attributes__";
const MOST_WARNINGS = 10;

const MANGLED = "its name is not UTF-8";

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

class TreeReader {
  readonly warnings: string[] = [];
  /** By address in the file, so that all links to an object share one value, and cycles end. */
  private readonly objects = new Map<string, unknown>();
  private readonly values: ValueReader;

  constructor(private readonly file: Hdf5File) {
    this.values = new ValueReader(file);
  }

  object(path: string, depth: number): unknown {
    checkDepth(depth);
    const address = this.file.call("create_object_reference", path).join();
    if (this.objects.has(address)) return this.objects.get(address);
    const kind = path === "/" ? GROUP : this.file.call("get_type", path);
    if (kind !== GROUP && kind !== DATASET) return unread("it is a named datatype, which holds no elements");
    const value = kind === GROUP ? {} : this.values.dataset(path);
    this.objects.set(address, value);
    if (typeof value !== "object" || value === null) return value;
    if (kind === GROUP) this.addMembers(value, path, depth);
    if (!Object.hasOwn(value, ATTRIBUTES)) this.addAttributes(value, path);
    return value;
  }

  private addMembers(group: object, path: string, depth: number): void {
    for (const name of this.file.call("get_names", path, false)) {
      const memberPath = `${path === "/" ? "" : path}/${name}`;
      const find = (): unknown => this.file.call("get_symbolic_link", memberPath);
      const member = isMangled(name, find) ? unread(MANGLED) : this.member(memberPath, depth + 1);
      setMember(group, name, member);
      if (member instanceof Unread)
        this.warnings.push(`"${memberPath}" was not read, because ${member.__unread__}`);
    }
  }

  private member(path: string, depth: number): unknown {
    try {
      const { filename } = this.file.call("get_external_link", path);
      if (filename !== undefined) return unread(`it is a link into another file, "${filename}"`);
      const target = this.file.call("get_symbolic_link", path);
      if (target !== null && isRefused(() => this.file.call("create_object_reference", path)))
        return unread(`it is a link to "${target}", which is not in this file`);
      return this.object(path, depth);
    } catch (error) {
      throw error instanceof Refusal ? new Error(`at "${path}", ${error.message}`, { cause: error }) : error;
    }
  }

  private addAttributes(owner: object, path: string): void {
    const attributes = {};
    for (const name of this.file.call("get_attribute_names", path)) {
      const find = (): unknown => this.file.call("get_attribute_metadata", path, name);
      setMember(
        attributes,
        name,
        isMangled(name, find) ? unread(MANGLED) : this.values.attribute(path, name),
      );
    }
    Object.defineProperty(owner, ATTRIBUTES, { value: attributes, writable: true, configurable: true });
  }
}

export function readTree(file: Hdf5File): unknown {
  const reader = new TreeReader(file);
  const root = reader.object("/", 0);
  const { warnings } = reader;
  for (const warning of warnings.slice(0, MOST_WARNINGS)) warn(warning);
  if (warnings.length > MOST_WARNINGS) warn(`${warnings.length} members in all were not read`);
  return root;
}
