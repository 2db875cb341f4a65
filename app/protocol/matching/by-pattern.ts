// Carries a renaming that values have shown over to tensors whose own values show nothing. If `attn.q.weight` became
// `attention.wq.weight`, its bias of zeros went with it, and so did those of the other layers.
import type { Member } from "../data-file.ts";
import { haveOneShape } from "../overlap.ts";
import type { Leftovers } from "./leftovers.ts";
import { addTo } from "./prefixes.ts";
import { isNumber } from "./wrappers.ts";

interface Pieces {
  /** The name without its last part, and with a line break, which no name has, for each number. */
  readonly module: string;
  readonly numbers: string;
  readonly last: string;
}

function piecesOf({ name }: Member): Pieces {
  const parts = name.split(".");
  const last = parts.pop()!;
  const module = parts.map((part) => (isNumber(part) ? "\n" : part)).join(".");
  return { module, numbers: parts.filter(isNumber).join(), last };
}

const keyOf = ({ module, numbers, last }: Pieces): string => `${module}\t${numbers}\t${last}`;

/** Keeps what was always renamed in one way. Null marks what was not. */
function learn<Value>(renamed: Map<string, Value | null>, from: string, to: Value): void {
  renamed.set(from, renamed.has(from) && renamed.get(from) !== to ? null : to);
}

export function matchByPattern(leftovers: Leftovers): void {
  const [modules, patterns, lasts] = [0, 1, 2].map(() => new Map<string, string | null>());
  for (const [member, { b: other, renaming }] of leftovers.pairs) {
    if (renaming.by !== "values") continue;
    const [a, b] = [member, other].map(piecesOf);
    if (a.last !== b.last) learn(lasts, a.last, b.last);
    if (!a.module || !b.module) continue;
    learn(modules, `${a.module}\t${a.numbers}`, `${b.module}\t${b.numbers}`);
    learn(patterns, a.module, a.numbers === b.numbers ? b.module : null);
  }
  if (modules.size === 0) return;
  const [inA, inB] = leftovers.weights();
  const byKey = new Map(inB.map((member) => [keyOf(piecesOf(member)), member]));
  const claims = new Map<Member, Member[]>();
  for (const a of inA) {
    const { module, numbers, last } = piecesOf(a);
    const pattern = patterns.get(module);
    const place = modules.get(`${module}\t${numbers}`) ?? (pattern && `${pattern}\t${numbers}`);
    const b = place && (byKey.get(`${place}\t${last}`) ?? byKey.get(`${place}\t${lasts.get(last) ?? last}`));
    if (b && haveOneShape(a.view, b.view)) addTo(claims, b, a);
  }
  for (const [b, ofA] of claims) if (ofA.length === 1) leftovers.pair(ofA[0], b, { by: "pattern" });
}
