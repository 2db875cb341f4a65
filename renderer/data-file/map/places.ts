// Reads a model's structure from its names alone: which layer each tensor is in, and what kind of tensor it is there.

export interface Named {
  readonly id: string;
  readonly name: string;
}

/** Where a tensor goes on the map. No two share a place. */
export interface Place extends Named {
  /** Such as "model.layers", or undefined for a tensor outside any layer. */
  readonly stack: string | undefined;
  readonly layer: string;
  /** Such as "self_attn.q_proj.weight". */
  readonly kind: string;
  /** Experts lie side by side under their kind. */
  readonly expert?: number;
}

/** `layers.3.`, the 1 of `layer1.0.`, and `block_3`, but not the 1 of `conv1` or `ln_1`. */
const INDEX =
  /((?<=^|[./])\d+(?=[./]|$)|(?<=[a-z_])\d+(?=\.\d+\.)|(?<=(?:layer|block|stage|level|expert)s?[_-]?)\d+(?=[./_]|$))/i;
const EDGE_SEPARATORS = /^[./_]|[./_-]$/g;

/** A list repeats one block if an item's kinds of tensor are in this share of the other items, on average. */
const LEAST_LIKENESS = 0.5;
/** A list of one layer, such as a U-Net's middle block, is worth a table if it has this many tensors. */
const FEWEST_IN_LONE_LAYER = 6;
const DEEPEST = 8;

interface Entry extends Named {
  /** Texts at the even positions, and indices at the odd ones. */
  readonly pieces: readonly string[];
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

const trimmed = (text: string): string => text.replace(EDGE_SEPARATORS, "");
const masked = (pieces: readonly string[]): string =>
  pieces.map((piece, at) => (at % 2 ? "*" : piece)).join("");
const countOf = (entries: readonly Entry[], keyOf: (entry: Entry) => string): number =>
  new Set(entries.map(keyOf)).size;

/** Whether the index at `at` counts repeats of a block, as in ResNet's stages, and not steps, as in a Sequential. */
function countsBlocks(entries: readonly Entry[], at: number): boolean {
  const restOf = ({ pieces }: Entry): string => masked(pieces.slice(at + 1));
  const itemCount = countOf(entries, ({ pieces }) => pieces[at]);
  if (itemCount < 2 || !entries.some((entry) => /.[./]/.test(restOf(entry)))) return false;
  const filled = countOf(entries, (entry) => `${entry.pieces[at]} ${restOf(entry)}`);
  const kindCount = countOf(entries, restOf);
  return filled - kindCount >= LEAST_LIKENESS * (itemCount - 1) * kindCount;
}

/** The layer's name ends with the index at `at`, and an expert's number may be the next index. */
function placeOf({ id, name, pieces }: Entry, at: number, isExpert: boolean): Place {
  const last = isExpert ? at + 2 : at;
  return {
    id,
    name,
    stack: trimmed(masked(pieces.slice(0, last))),
    layer: /[^./]{0,24}$/.exec(pieces[0].slice(-24))![0] + pieces.slice(1, at + 1).join(""),
    kind: trimmed(pieces.slice(last + 1).join("")),
    expert: isExpert ? Number(pieces[last]) : undefined,
  };
}

/** The entries' names agree, but for their indices, up to the index at `at`. */
function placeStack(entries: readonly Entry[], at: number): Place[] {
  const lists = groupBy(entries, ({ pieces }) => (pieces.length > at + 2 ? pieces[at + 1] : undefined));
  return [...lists].flatMap(([list, inside]) => {
    const isExpert = /experts?[./_-]?$/i.test(list ?? "");
    return list !== undefined && !isExpert && at < 2 * DEEPEST && countsBlocks(inside, at + 2)
      ? placeStack(inside, at + 2)
      : inside.map((entry) => placeOf(entry, at, isExpert));
  });
}

function placeOutside({ id, name }: Named): Place {
  const cut = Math.max(name.lastIndexOf("."), name.lastIndexOf("/"));
  const [layer, kind] = cut < 0 ? [name, ""] : [name.slice(0, cut), name.slice(cut + 1)];
  return { id, name, stack: undefined, layer, kind };
}

/** Two members can have one name, as `a.b` at the top and `b` inside `a` do. */
function keptApart(places: readonly Place[]): Place[] {
  const counts = new Map<string, number>();
  return places.map((place) => {
    const key = JSON.stringify([place.stack, place.layer, place.kind, place.expert]);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count === 1 ? place : { ...place, kind: `${place.kind} (${count})` };
  });
}

/** Undefined if the names have no layers. */
export function placeByName(members: readonly Named[]): Place[] | undefined {
  const entries = members.map(({ id, name }): Entry => ({ id, name, pieces: name.split(INDEX) }));
  const stacks = groupBy(entries, ({ pieces }) => (pieces.length > 1 ? pieces[0] : undefined));
  let hasLayers = false;
  const places = [...stacks].flatMap(([stack, inside]) => {
    if (stack === undefined) return inside.map(placeOutside);
    const isList = countOf(inside, ({ pieces }) => pieces[1]) > 1;
    hasLayers ||= isList && inside.some(({ pieces }) => pieces[2] !== "");
    return isList || inside.length >= FEWEST_IN_LONE_LAYER ? placeStack(inside, 1) : inside.map(placeOutside);
  });
  return hasLayers ? keptApart(places) : undefined;
}
