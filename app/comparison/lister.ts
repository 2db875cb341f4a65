// Walks a loaded value, and describes each member under its name.
import { Excerpt } from "../formats/extras.ts";
import { isTextsWithNulls } from "../formats/flatten.ts";
import {
  METADATA,
  type PathSegment,
  isModuleVersion,
  isNumbers,
  isTexts,
  membersOf,
  visitMembers,
} from "../formats/members.ts";
import { textShapeOf } from "../formats/numpy/texts.ts";
import { originOf } from "../formats/provenance.ts";
import { isSparse } from "../formats/sparse.ts";
import { storedAsOf } from "../formats/stored-as.ts";
import type { Member, Scope } from "../protocol/data-file.ts";
import type { Detailed } from "../protocol/stored-parts.ts";
import { literal, visible, isLiteral } from "../protocol/plain-text.ts";
import { countText } from "../text/numbers.ts";
import { Tensor } from "../torch/tensor.ts";
import {
  type Description,
  EMPTY_CONTAINER,
  type Publish,
  describePlain,
  describeText,
  describeMember,
  digestOf,
} from "./describe-value.ts";
import { isLongList } from "./long-lists.ts";
import { MemberTypes, keyOrderOf } from "./member-types.ts";
import { OptimizerNames } from "./optimizer-names.ts";

/** Shared lists can stand for vastly more texts than a file holds, so larger arrays are not walked. */
const MOST_TEXTS = 20e6;

/** Of a long list that a flat format splits into rows. A longer one is taken to differ from those. */
const MOST_SPLIT_ROWS = 10_000;
/** A sparse tensor with more elements takes too long to scan, so only its parts are compared. */
const LARGEST_SCANNED_SPARSE = 2 ** 34;

/** Whether it is a list of texts, or even lists of such lists. */
function isTextArray(value: unknown): boolean {
  let [first, count] = [value, 1];
  for (let rank = 0; Array.isArray(first) && rank < 64; rank++, first = first[0]) count *= first.length;
  return typeof first === "string" && count <= MOST_TEXTS && textShapeOf(value) !== undefined;
}

export function accessorOf({ container, key, index, isHidden }: PathSegment): string {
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
  readonly isAttribute?: true;
  /** As in `Detailed`. */
  readonly partOf?: string;
}

interface LongList {
  readonly description: Description;
  /** A digest. */
  readonly itemTypes: string | undefined;
  /** Whether a flat format has a member for each of its items. */
  readonly isSplit: boolean;
}

export class Lister {
  readonly members: Detailed[] = [];
  readonly unlisted: Detailed[] = [];
  readonly #types = new MemberTypes();
  readonly #optimizers = new OptimizerNames();
  /** Where each container was first met. */
  readonly #accessors = new Map<unknown, string>();
  /** What was met on the way, and is still to be added to `unlisted`. */
  readonly #waiting: Root[] = [];
  readonly #listedKeys = new Set<unknown>();
  /** Lists of texts, nested or not. Other formats hold such a list as one value, so across formats it is one. */
  readonly #textLists = new Set<unknown>();

  /** By each array that was met, since a file may hold one many times. */
  readonly #longLists = new Map<unknown, LongList | undefined>();
  /** The members that are worked out from parts. */
  readonly #packed: { name: string; accessor: string; tensor: Tensor }[] = [];

  constructor(
    private readonly publish: Publish,
    private readonly mostMembers: number,
  ) {}

  add(root: Root, target: Member[]): void {
    this.#visit(root, target);
    for (let next; (next = this.#waiting.pop());) this.#visit(next, this.unlisted);
  }

  /** Other scales or indices can stand for the same numbers. This comes after the extras, among which a reader may have a part. */
  addParts(): void {
    const keyOf = (view: unknown): string => JSON.stringify(view);
    const noted = new Set(this.#packed.length > 0 ? this.unlisted.map(({ view }) => keyOf(view)) : []);
    for (const { name, accessor, tensor } of this.#packed) {
      const parts = Object.entries(storedAsOf(tensor)!.parts!()).filter(
        ([, part]) => !noted.delete(keyOf(part.cdata)),
      );
      const place = {
        name: `(${`${name} as stored`.trim()})`,
        accessor: `(the parts of ${accessor})`,
        partOf: accessor,
      };
      this.add(
        { value: Object.fromEntries(parts), ...place, scope: "oneFormat", isOptional: true },
        this.unlisted,
      );
    }
  }

  /** Undefined for any other value. */
  #longList(value: unknown): LongList | undefined {
    if (!Array.isArray(value)) return undefined;
    if (!this.#longLists.has(value))
      this.#longLists.set(value, isLongList(value) ? this.#describeLong(value) : undefined);
    return this.#longLists.get(value);
  }

  #describeLong(list: unknown[]): LongList {
    // Such as which of the lists in it were tuples in Python.
    const typesIn = (items: unknown[]): unknown[] =>
      items.map((item, key) => [
        this.#types.of(item, { container: items, key, index: key, isHidden: false }) ?? "",
        Array.isArray(item) ? typesIn(item) : "",
      ]);
    const isKeptWhole = isTextArray(list) || isTextsWithNulls(list);
    return {
      description: describePlain(list),
      itemTypes: originOf(list) === undefined ? undefined : digestOf(typesIn(list)),
      isSplit: !isKeptWhole && list.length <= MOST_SPLIT_ROWS,
    };
  }

  #visit(root: Root, target: Member[]): void {
    const list = (
      into: Detailed[],
      path: string,
      value: unknown,
      segments: readonly PathSegment[],
      description: Description & Pick<Detailed, "vast">,
    ): Detailed => {
      const name = visible(root.name && segments.length > 0 ? `${root.name}.${path}` : root.name + path);
      const accessor = root.accessor + segments.map(accessorOf).join("");
      const storedType = this.#types.of(value, segments.at(-1));
      const isAttribute = segments.some(({ isHidden }) => isHidden) || root.isAttribute;
      const scope = this.#isInTextList(segments) ? "oneFormat" : root.scope;
      const parameter = this.#optimizers.of(segments);
      const member: Detailed = {
        name,
        accessor,
        storedType,
        isAttribute,
        parameter: parameter && visible(parameter),
        isOptional: root.isOptional,
        scope,
        partOf: root.partOf,
        ...description,
      };
      if (root.scope !== "acrossFormats" || member.scope !== "oneFormat") into.push(member);
      this.#addKey(name, accessor, segments.at(-1));
      return member;
    };
    visitMembers(root.value, {
      repeats: "simple",
      withHidden: true,
      inFileOrder: true,
      // Outside the tree, a list of texts is compared as one value, and needs no row for each text.
      isWhole:
        target === this.members
          ? (value) => isNumbers(value) || this.#longList(value) !== undefined
          : (value) => isNumbers(value) || isTexts(value) || value instanceof Excerpt,
      onLeaf: (path, value, segments) => {
        const long = this.#longLists.get(value);
        const description =
          typeof value === "string"
            ? describeText(value, path.startsWith(`${METADATA}.`))
            : (long?.description ?? describeMember(value, this.publish));
        if (isModuleVersion(segments))
          return void list(this.unlisted, path, value, segments, { ...description, isOptional: true });
        if (target === this.members && target.length === this.mostMembers) {
          throw new Error(
            `it has more than the ${countText(this.mostMembers)} members that a tab lists; use torch.load in a notebook`,
          );
        }
        const isPacked = target === this.members && value instanceof Tensor && !!storedAsOf(value)?.parts;
        const isVast = value instanceof Tensor && isSparse(value) && value.numel() > LARGEST_SCANNED_SPARSE;
        const member = list(target, path, value, segments, {
          ...description,
          ...(isVast && { vast: isPacked ? "byParts" : "uncomparable" }),
          ...(long?.isSplit && target === this.members && { scope: "oneFormat" }),
        });
        if (isPacked) this.#packed.push({ name: member.name, accessor: member.accessor, tensor: value });
        if (long && target === this.members) this.#addItems(value, long, member);
      },
      onContainer: (path, value, segments) => {
        this.#optimizers.meet(value, segments);
        // A container that is not empty is compared through its members, wherever the other file keeps them.
        const isEmpty = segments.length > 0 && membersOf(value)!.length === 0;
        const isTextList = isTextArray(value);
        const description = isEmpty
          ? EMPTY_CONTAINER
          : ({ text: "a container", order: keyOrderOf(value), isOptional: true } as const);
        if (isTextList && !this.#isInTextList(segments))
          list(this.unlisted, path, value, segments, { ...describePlain(value), scope: "acrossFormats" });
        if (isTextList) this.#textLists.add(value);
        const { accessor } = list(this.unlisted, path, value, segments, {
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

  /** What a long list's one value does not tell. */
  #addItems(value: unknown, { itemTypes, isSplit }: LongList, { name, accessor, isAttribute }: Member): void {
    if (isSplit)
      this.#waiting.push({
        value,
        name,
        accessor: `(the items of ${accessor})`,
        isAttribute,
        scope: "acrossFormats",
      });
    if (itemTypes === undefined) return;
    const place = { name: `(types in ${name})`, accessor: `(the types in ${accessor})` };
    this.#waiting.push({ value: itemTypes, ...place, scope: "oneFormat", isOptional: true });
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
    this.#waiting.push({
      value: known === undefined ? key : `the object at ${known}`,
      name: `${name} (key)`,
      accessor: `(the key of ${accessor})`,
    });
  }
}
