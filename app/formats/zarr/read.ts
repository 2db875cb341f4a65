// Reads Zarr 2 and 3. zarrita, the library for JavaScript, is asynchronous and decodes elements in JavaScript.
import { naturalOrder } from "../../text/natural-order.ts";
import { basename, dirname, join } from "node:path";
import { elementCount } from "../../protocol/view-geometry.ts";
import { isObject, ownValue, setMember } from "../../torch/members.ts";
import { faultOf } from "../../torch/native/addon.ts";
import { Tensor } from "../../torch/tensor.ts";
import { Budget, withKeyKinds } from "../dictionaries.ts";
import { noteExtra } from "../extras.ts";
import { isZarrFile, ZARR_FILES } from "../folders.ts";
import { NoTensorError } from "../format.ts";
import { listed, warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { causeOf } from "../io/system-error.ts";
import { withLabels } from "../labels.ts";
import { Unread, unread, warnOfUnread } from "../members.ts";
import { objectIn } from "../json.ts";
import { archiveOf } from "./archive.ts";
import { chunkCounts } from "./array.ts";
import { addAxes, addCoordinates, attributesOf, withAttributes } from "./conventions.ts";
import { folderOf } from "./folder.ts";
import { layoutOfVersion2, layoutOfVersion3 } from "./metadata.ts";
import { folderNameFor, MEMBERS, ORIGINAL_NAMES } from "./names.ts";
import { nodeFinder, type FindNode, type ZarrNode } from "./nodes.ts";
import type { Place } from "./store.ts";
import { readArray } from "./values.ts";

/** Small arrays are decoded as the store loads only while that opens no more files than this. */
const MOST_EAGER_CHUNKS = 1024;
const DEEPEST_GROUP = 200;
const MOST_FOLLOWED_NODES = 300;

function open(source: Source): [root: Place, find: FindNode] {
  const root = isZarrFile(source.path) ? folderOf(source.path) : archiveOf(source);
  return [root, nodeFinder(root, basename(source.path).startsWith(".z") ? 2 : 3)];
}

class Tree {
  readonly #values = new Map<string, unknown>();
  /** Each tensor with its groups, the nearest first. Its coordinates may be read after it. */
  readonly #tensors: [Tensor, object[]][] = [];
  readonly #otherFolders: string[] = [];
  readonly #budget = new Budget();
  #eagerChunksLeft = MOST_EAGER_CHUNKS;

  constructor(
    private readonly storePath: string,
    private readonly find: FindNode,
  ) {}

  read(root: Place): unknown {
    const node = this.find(root, "");
    if (!node) throw new Error("it has no zarr.json, .zarray or .zgroup, so it is not a Zarr store");
    const value = this.#node(root, node, "", []);
    for (const [tensor, groups] of this.#tensors) addCoordinates(tensor, groups);
    if (this.#otherFolders.length > 0)
      warn(`left out ${listed(this.#otherFolders)}, where there is no Zarr metadata`);
    return value;
  }

  #node(place: Place, node: ZarrNode, path: string, groups: object[]): unknown {
    if (this.#values.has(place.id)) return this.#values.get(place.id);
    if (groups.length > DEEPEST_GROUP) throw new Error(`it lies within more than ${DEEPEST_GROUP} groups`);
    const value = node.isArray ? this.#array(place, node, path) : {};
    this.#values.set(place.id, value);
    if (isObject(value)) withAttributes(value, attributesOf(node, value));
    if (value instanceof Tensor) this.#tensors.push([value, groups]);
    if (!node.isArray) this.#addMembers(place, node, path, [value as object, ...groups]);
    return value;
  }

  #array(place: Place, { version, metadata }: ZarrNode, path: string): unknown {
    const layout =
      version === 2 ? layoutOfVersion2(metadata, () => place.hasFolder("0")) : layoutOfVersion3(metadata);
    const chunks = elementCount(chunkCounts(layout));
    const mayBeEager = chunks <= this.#eagerChunksLeft;
    if (mayBeEager) this.#eagerChunksLeft -= chunks;
    const name = path ? `"${path.slice(0, -1)}" in ${this.storePath}` : this.storePath;
    return readArray({ name, layout, files: place.chunkFiles(layout), mayBeEager }, this.#budget);
  }

  #addMembers(place: Place, node: ZarrNode, path: string, groups: object[]): void {
    const [group, originals] = [groups[0], objectIn(node.attributes[ORIGINAL_NAMES])];
    const ofTexts = {};
    const entries = place.list().filter(({ name }) => !ZARR_FILES.includes(name));
    for (const { name, open } of entries.sort((a, b) => naturalOrder(a.name, b.name))) {
      const original = ownValue(originals, name);
      const isRenamed = typeof original === "string" && folderNameFor(original) === name;
      const key = isRenamed && !entries.some((each) => each.name === original) ? original : name;
      try {
        const inner = open();
        const found = typeof inner === "function" ? undefined : this.find(inner, `${path}${name}/`);
        if (typeof inner === "function" || !found) {
          if (!name.startsWith(".")) this.#noteOther(path + name, inner);
          continue;
        }
        const value = this.#node(inner, found, `${path}${name}/`, groups);
        setMember(group, key, value);
        const attributes = isObject(value) ? [] : [...attributesOf(found, value)];
        if (attributes.length > 0) setMember(ofTexts, key, Object.fromEntries(attributes));
      } catch (error) {
        if (faultOf(error) === "stopped") throw error;
        setMember(group, key, unread(causeOf(error as Error)));
      }
    }
    if (Object.keys(ofTexts).length > 0) withLabels(group, { attributes: [[MEMBERS, ofTexts]] });
    addAxes(withKeyKinds(group), node.attributes);
  }

  #noteOther(path: string, other: Place | (() => Tensor)): void {
    if (typeof other !== "function") this.#otherFolders.push(`the folder ${JSON.stringify(path)}`);
    noteExtra(path, () =>
      typeof other === "function"
        ? unread("it is not part of the data", {}, { type: "bytes", bytes: other() })
        : unread("it is a folder with no Zarr metadata"),
    );
  }
}

/** What `readZarr` gives, or an array of what no tensor holds, such as dates. */
export function readAnyZarr(source: Source): unknown {
  const [root, find] = open(source);
  return new Tree(isZarrFile(source.path) ? dirname(source.path) : source.path, find).read(root);
}

export function readZarr(source: Source): unknown {
  const value = readAnyZarr(source);
  if (value instanceof Unread) throw new NoTensorError(value.__unread__);
  warnOfUnread(value);
  return value;
}

/** The folders and metadata files of the first nodes, by which a change to the store shows. Some may not exist. */
export function zarrPaths(source: Source): string[] {
  if (!isZarrFile(source.path)) return [];
  const [root, find] = open(source);
  const [places, paths] = [new Map([[root.id, root]]), [] as string[]];
  const quietly = (body: () => void): void => {
    try {
      body();
    } catch {
      // Reading meets the same fault, and reports it.
    }
  };
  for (const place of places.values()) {
    let node = undefined as ZarrNode | undefined;
    quietly(() => (node = find(place, place === root ? "" : "/")));
    const names = node?.version === 3 ? ["zarr.json", "c"] : node ? [".zarray", ".zattrs"] : ZARR_FILES;
    paths.push(place.id, ...names.map((name) => join(place.id, name)));
    for (const { open } of node?.isArray === false ? place.list() : []) {
      if (places.size >= MOST_FOLLOWED_NODES) break;
      quietly(() => {
        const inner = open();
        if (typeof inner !== "function") places.set(inner.id, inner);
      });
    }
  }
  return paths;
}
