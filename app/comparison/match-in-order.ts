// Finds lists of shapes in one longer list, each in its order and no two on one place.

/** Undefined fits any shape. */
export type Shapes = readonly (string | undefined)[];

type Places = (number | undefined)[];

/** What one round settles narrows the next. More rounds than this could only settle more, never other, places. */
const MOST_ROUNDS = 16;

/** How many of the ascending places lie before `place`. */
function countBefore(places: readonly number[], place: number): number {
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (places[middle] < place) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The earliest or the latest place of each item, given the places open to each. Undefined if they do not fit. */
function packed(options: readonly (readonly number[])[], isEarliest: boolean): number[] | undefined {
  const places: number[] = [];
  for (const open of isEarliest ? options : options.toReversed()) {
    const last = places.at(-1) ?? (isEarliest ? -1 : Infinity);
    const at = isEarliest ? countBefore(open, last + 1) : countBefore(open, last) - 1;
    if (at < 0 || at === open.length) return undefined;
    places.push(open[at]);
  }
  return isEarliest ? places : places.reverse();
}

/** The place of each item that can have only one. Undefined if the groups are found not to fit. */
export function matchInOrder(groups: readonly Shapes[], shapes: readonly string[]): Places[] | undefined {
  const settled = groups.map((group): Places => group.map(() => undefined));
  const taken = new Set<number>();
  for (let round = 0, before = -1; round < MOST_ROUNDS && taken.size > before; round++) {
    before = taken.size;
    const free = [...shapes.keys()].filter((place) => !taken.has(place));
    const freeByShape = new Map<string, number[]>(shapes.map((shape) => [shape, []]));
    for (const place of free) freeByShape.get(shapes[place])!.push(place);
    for (const [index, group] of groups.entries()) {
      const own = settled[index];
      const options = group.map((shape, at) =>
        own[at] !== undefined ? [own[at]] : shape === undefined ? free : (freeByShape.get(shape) ?? []),
      );
      const [earliest, latest] = [packed(options, true), packed(options, false)];
      if (!earliest || !latest) return undefined;
      for (const [at, place] of earliest.entries()) {
        if (own[at] !== undefined || place !== latest[at]) continue;
        if (taken.has(place)) return undefined;
        taken.add((own[at] = place));
      }
    }
  }
  return settled;
}
