// Lists all that a file holds, for the tree and for a comparison.
import { Excerpt } from "../formats/extras.ts";
import { gguf } from "../formats/gguf/format.ts";
import { withOpenFile } from "../formats/io/open-file.ts";
import {
  METADATA,
  type PathSegment,
  bytesOf,
  isModuleVersion,
  isNumbers,
  isTexts,
  membersOf,
  visitMembers,
} from "../formats/members.ts";
import { textShapeOf } from "../formats/numpy/texts.ts";
import type { WholeFile } from "../formats/whole-file.ts";
import { needsWholeFile } from "../protocol/checkpoint-comparison.ts";
import type { ConvertedInventory } from "../protocol/conversion.ts";
import { COLUMNS } from "../protocol/counterparts.ts";
import type { Member, Scope } from "../protocol/data-file.ts";
import { literal, visible, isLiteral } from "../protocol/plain-text.ts";
import { countText } from "../text/numbers.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { Tensor } from "../torch/tensor.ts";
import {
  type Description,
  EMPTY_CONTAINER,
  type Publish,
  describePlain,
  describeText,
  describeMember,
} from "./describe-value.ts";
import { isLongMetadataList } from "./long-lists.ts";
import { MemberTypes, keyOrderOf } from "./member-types.ts";
import { conversionOf } from "./undo-conversion.ts";

/** Shared lists can stand for vastly more texts than a file holds, so larger arrays are not walked. */
const MOST_TEXTS = 20e6;

/** Whether it is a list of texts, or even lists of such lists. */
function isTextArray(value: unknown): boolean {
  let [first, count] = [value, 1];
  for (let rank = 0; Array.isArray(first) && rank < 64; rank++, first = first[0]) count *= first.length;
  return typeof first === "string" && count <= MOST_TEXTS && textShapeOf(value) !== undefined;
}

function accessorOf({ container, key, index, isHidden }: PathSegment): string {
  if (isHidden || !(container instanceof Map || container instanceof Set))
    return `[${literal(key as string | number)}]`;
  return container instanceof Map && isLiteral(key)
    ? `.get(${literal(key)})`
    : `.values().toArray()[${index}]`;
}

/** A value that is listed for its own sake: what the file loads as, an extra, or a key that is not a name. */
interface Root {
  readonly value: unknown;
  readonly name: string;
  readonly accessor: string;
  readonly isOptional?: true;
  readonly scope?: Scope;
}

class Lister {
  readonly members: Member[] = [];
  readonly unlisted: Member[] = [];
  readonly #types = new MemberTypes();
  /** Where each container was first met. */
  readonly #accessors = new Map<unknown, string>();
  readonly #keys: Root[] = [];
  readonly #listedKeys = new Set<unknown>();
  /** Lists of texts, nested or not. Other formats hold such a list as one value, so across formats it is one. */
  readonly #textLists = new Set<unknown>();

  constructor(
    private readonly publish: Publish,
    private readonly mostMembers: number,
  ) {}

  add(root: Root, target: Member[]): void {
    this.#visit(root, target);
    for (let key; (key = this.#keys.pop());) this.#visit(key, this.unlisted);
  }

  #visit(root: Root, target: Member[]): void {
    const list = (
      into: Member[],
      path: string,
      value: unknown,
      segments: readonly PathSegment[],
      description: Description,
    ): string => {
      const name = visible(root.name && segments.length > 0 ? `${root.name}.${path}` : root.name + path);
      const accessor = root.accessor + segments.map(accessorOf).join("");
      const storedType = this.#types.of(value, segments.at(-1));
      const isAttribute = segments.some(({ isHidden }) => isHidden) || undefined;
      const scope = this.#isInTextList(segments) ? "oneFormat" : root.scope;
      into.push({
        name,
        accessor,
        storedType,
        isAttribute,
        isOptional: root.isOptional,
        scope,
        ...description,
      });
      this.#addKey(name, accessor, segments.at(-1));
      return accessor;
    };
    visitMembers(root.value, {
      repeats: "simple",
      withHidden: true,
      // Outside the tree, a list of texts is compared as one value, and needs no row for each text.
      isWhole:
        target === this.members
          ? (value, name) => isNumbers(value) || isLongMetadataList(value, name)
          : (value) => isNumbers(value) || isTexts(value) || value instanceof Excerpt,
      onLeaf: (path, value, segments) => {
        const description =
          typeof value === "string"
            ? describeText(value, path.startsWith(`${METADATA}.`))
            : describeMember(value, this.publish);
        if (isModuleVersion(segments))
          return void list(this.unlisted, path, value, segments, { ...description, isOptional: true });
        if (target === this.members && target.length === this.mostMembers) {
          throw new Error(
            `it has more than the ${countText(this.mostMembers)} members that a tab lists; use torch.load in a notebook`,
          );
        }
        list(target, path, value, segments, description);
      },
      onContainer: (path, value, segments) => {
        // A container that is not empty is compared through its members, wherever the other file keeps them.
        const isEmpty = segments.length > 0 && membersOf(value)!.length === 0;
        const isTextList = isTextArray(value);
        const description = isEmpty
          ? EMPTY_CONTAINER
          : ({ text: "a container", order: keyOrderOf(value), isOptional: true } as const);
        if (isTextList && !this.#isInTextList(segments))
          list(this.unlisted, path, value, segments, { ...describePlain(value), scope: "acrossFormats" });
        if (isTextList) this.#textLists.add(value);
        const accessor = list(this.unlisted, path, value, segments, {
          ...description,
          ...(isTextList && { scope: "oneFormat" }),
        });
        if (!this.#accessors.has(value)) this.#accessors.set(value, accessor);
      },
      onRepeat: (path, value, segments) =>
        list(this.unlisted, path, value, segments, {
          text: `the object at ${this.#accessors.get(value) || "the top"}`,
        }),
    });
  }

  #isInTextList(segments: readonly PathSegment[]): boolean {
    const segment = segments.at(-1);
    return !!segment && !segment.isHidden && this.#textLists.has(segment.container);
  }

  /** A key such as a tuple is in no name, so it is listed as a value of its own. */
  #addKey(name: string, accessor: string, segment: PathSegment | undefined): void {
    if (!(segment?.container instanceof Map) || isLiteral(segment.key)) return;
    const { key } = segment;
    // A key may lead back to the Map that it is a key of.
    const known =
      membersOf(key) && (this.#accessors.get(key) ?? (this.#listedKeys.has(key) ? "another key" : undefined));
    this.#listedKeys.add(key);
    this.#keys.push({
      value: known === undefined ? key : `the object at ${known}`,
      name: `${name} (key)`,
      accessor: `(the key of ${accessor})`,
    });
  }
}

export interface Listing {
  readonly inventory: ConvertedInventory;
  /** The inventory's views are good for as long as these are kept. */
  readonly tensors: readonly Tensor[];
}

export function listFile(
  { paths, format, isPyTorch, value, extras }: WholeFile,
  mostMembers = Infinity,
): Listing {
  const tensors: Tensor[] = [];
  const publish: Publish = (tensor) => {
    tensors.push(tensor);
    return tensor.cdata;
  };
  const lister = new Lister(publish, mostMembers);
  const { members, unlisted } = lister;
  lister.add({ value, name: "", accessor: "" }, members);
  const counts = new Map<string, number>();
  for (const [name, extra, scope] of extras) {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    const accessor = `(extra ${counts.get(name)} ${literal(name)})`;
    // One that is compared with another format's members goes by their name.
    const shown = scope === "acrossFormats" || scope === "byColumn" ? name : `(${name})`;
    const when = scope === "ifInBoth" ? ({ isOptional: true } as const) : { scope };
    lister.add({ value: extra, name: shown, accessor, ...when }, unlisted);
  }
  const columns = value instanceof Tensor && (value as PublicTensor).columns;
  if (columns)
    lister.add({ value: columns, name: COLUMNS, accessor: "(columns)", scope: "acrossFormats" }, unlisted);
  // `convert` adds "format: pt" to a safetensors file that is made from this one, which is then no difference.
  if (isPyTorch)
    lister.add({ value: "pt", name: `${METADATA}.format`, accessor: "(format)", isOptional: true }, unlisted);
  const files =
    needsWholeFile(members) || needsWholeFile(unlisted)
      ? paths.map((path) => publish(withOpenFile(path, bytesOf)))
      : [];
  const conversion = format === gguf ? conversionOf(value as Record<string, unknown>, publish) : undefined;
  return { inventory: { format: format.extensions[0], members, unlisted, files, conversion }, tensors };
}
