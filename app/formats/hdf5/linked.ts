// Follows external links and the sources of virtual datasets. Each other file is read once, as plain HDF5.
import { realpathSync, statSync } from "node:fs";
import { faultOf } from "../../torch/native/addon.ts";
import { withExtras } from "../extras.ts";
import { withCleanup } from "../io/cleanup.ts";
import { withOpenFile } from "../io/open-file.ts";
import { unread } from "../members.ts";
import { ExternalLink } from "./objects.ts";
import { OWN_FILE, OpenedFile } from "./opened.ts";
import { plainConvention } from "./plain.ts";
import { TreeReader, type Convention } from "./tree.ts";

/** As many as HDF5 itself follows. */
const MOST_HOPS = 16;

type Tree = readonly [opened: OpenedFile, reader: TreeReader];

/** Gives the cause of any failure but Stop. */
export function orCause<Result extends object>(body: () => Result): Result | string {
  try {
    return body();
  } catch (error) {
    if (faultOf(error) === "stopped" || !(error instanceof Error)) throw error;
    return error.message;
  }
}

export class LinkedFiles {
  /** By real path, and with those that are still being read. A text says why a file cannot be. */
  private readonly trees = new Map<string, Tree | string>();
  private readonly setSizes = new Map<OpenedFile, number>();
  private hops = 0;

  /** Without `mayLeave`, no other file is opened. */
  constructor(private readonly mayLeave: boolean) {}

  treeOf(opened: OpenedFile, convention?: Convention): Tree {
    const find = (file: string, path: string, orElse: (cause: string) => unknown = unread): unknown => {
      if (this.hops >= MOST_HOPS)
        return orElse(`it leads back to itself, or through over ${MOST_HOPS} links`);
      this.hops++;
      const lookUp = (): unknown => {
        const other = file === OWN_FILE ? tree : this.neighbour(opened, file);
        if (typeof other === "string") return orElse(other);
        const link = other[0].objects.find(path);
        return link ? other[1].valueOf(link) : orElse(`that file has no "${path}"`);
      };
      return withCleanup(() => this.hops--, lookUp);
    };
    const follow = ({ target }: ExternalLink): unknown =>
      find(...target, (cause) => new ExternalLink(...target, cause));
    const tree: Tree = [
      opened,
      new TreeReader(convention ?? plainConvention(opened.objects, opened.values, find), follow),
    ];
    if (this.mayLeave) this.trees.set(realpathSync(opened.source.path), tree);
    return tree;
  }

  private neighbour(owner: OpenedFile, name: string): Tree | string {
    if (!this.mayLeave) return "links are not followed from here";
    return orCause(() => {
      const path = owner.pathOf(name);
      const real = realpathSync(path);
      const tree = this.trees.get(real) ?? orCause(() => this.read(path, this.setSizeOf(owner)));
      this.trees.set(real, tree);
      if (typeof tree === "string") throw new Error(`that file cannot be read: ${tree}`);
      return tree;
    });
  }

  /** Many small files are left on the disk if they are large together. */
  private setSizeOf(owner: OpenedFile): number {
    const size =
      this.setSizes.get(owner) ?? owner.linkedPaths().reduce((sum, path) => sum + statSync(path).size, 0);
    this.setSizes.set(owner, size);
    return size;
  }

  private read(path: string, setSize: number): Tree {
    return withOpenFile(
      path,
      (source) => {
        const tree = this.treeOf(new OpenedFile(source));
        // Its extras are not those of the file that is being loaded.
        withExtras(() => tree[1].whole(tree[0].objects.root));
        return tree;
      },
      setSize,
    );
  }
}
