// Pairs the tensors of a GGUF file with those of the model that it was converted from.
import type { Inventory, Member, TensorMember } from "./data-file.ts";
import { hasLlamaRowOrder, llamaNamesOf } from "./llama-names.ts";
import type { ViewMetadata } from "./view.ts";

/** What the converter does to the elements of some tensors. */
export type Change = "permuted" | "plusOne" | "transposed";

export interface Conversion {
  readonly architecture: string;
  /** Whether we know what the converter does to this architecture. */
  readonly isKnown: boolean;
  /** The tensors that it changed, as they were. One has no view if the metadata does not tell enough. */
  readonly undone: readonly {
    readonly name: string;
    readonly change: Change;
    readonly view?: ViewMetadata;
  }[];
}

/** That of a GGUF file. */
export interface ConvertedInventory extends Inventory {
  readonly conversion?: Conversion;
}

/** How two tensors of other names came to be a pair. */
export interface Match extends Pick<Conversion, "architecture" | "isKnown"> {
  readonly how?: Change | "stacked" | "tied";
}

interface Matched {
  readonly converted: TensorMember;
  readonly source: TensorMember;
  readonly match: Match;
}

export interface Matching {
  readonly matched: readonly Matched[];
  /** What is left of each file. */
  readonly converted: readonly Member[];
  readonly source: readonly Member[];
}

const [EMBEDDING, OUTPUT] = ["token_embd.weight", "output.weight"];
const MOST_EXPERTS = 4096;

const isWeight = (member: Member): member is TensorMember => !!member.view && !member.isAttribute;

function expertsIn(stack: TensorMember): TensorMember[] {
  const { offset, shape, strides } = stack.view;
  return Array.from({ length: shape[0] }, (_, expert) => ({
    ...stack,
    name: `${stack.name}[${expert}]`,
    accessor: `${stack.accessor}[${expert}]`,
    view: {
      ...stack.view,
      offset: offset + expert * strides[0],
      shape: shape.slice(1),
      strides: strides.slice(1),
    },
  }));
}

/** The converter drops dimensions of size 1. */
function unsqueezed(view: ViewMetadata, shape: readonly number[]): ViewMetadata {
  const [own, wanted] = [view.shape, shape].map((sizes) => sizes.filter((size) => size !== 1).join());
  if (own !== wanted || view.shape.length >= shape.length) return view;
  const steps = view.strides.filter((_, dim) => view.shape[dim] !== 1);
  return { ...view, shape, strides: shape.map((size) => (size === 1 ? 1 : steps.shift()!)) };
}

/** Undefined if no tensor was renamed, so that the other file is not a source in this sense. */
export function matchWithSource(
  { architecture, isKnown, undone }: Conversion,
  inGguf: readonly Member[],
  inSource: readonly Member[],
): Matching | undefined {
  const claims = inSource
    .filter(isWeight)
    .flatMap((source) => llamaNamesOf(source.name).map((llama) => ({ source, ...llama })))
    .sort((a, b) => a.rank - b.rank);
  const stacks = new Set(claims.flatMap(({ name, expert }) => (expert === undefined ? [] : name)));
  const members = inGguf.flatMap((member): Member[] => {
    const isStack = isWeight(member) && stacks.has(member.name) && member.view.shape[0] <= MOST_EXPERTS;
    return isStack ? expertsIn(member) : [member];
  });
  const byName = new Map(members.filter(isWeight).map((member) => [member.name, member]));
  const changes = new Map(undone.map((each) => [each.name, each]));
  const [matched, taken] = [[] as Matched[], new Set<Member>()];
  const pair = (
    converted: TensorMember,
    source: TensorMember,
    how?: Match["how"],
    view = converted.view,
  ): void => {
    taken.add(converted).add(source);
    matched.push({
      converted: { ...converted, view: unsqueezed(view, source.view.shape) },
      source,
      match: { architecture, isKnown, how },
    });
  };
  for (const { source, name, expert } of claims) {
    const converted = byName.get(expert === undefined ? name : `${name}[${expert}]`);
    if (!converted || taken.has(converted) || taken.has(source)) continue;
    const changed = hasLlamaRowOrder(source.name) ? undefined : changes.get(name);
    if (!changed) pair(converted, source, expert === undefined ? undefined : "stacked");
    else if (changed.view) pair(converted, source, changed.change, changed.view);
  }
  if (matched.every(({ converted, source }) => converted.name === source.name)) return undefined;

  // A model whose output layer is its embedding may be saved with both or with one, and so may its GGUF file.
  const [embedding, output] = [EMBEDDING, OUTPUT].map((name) => ({
    converted: byName.get(name),
    source: claims.find((claim) => claim.name === name)?.source,
  }));
  const source = output.source ?? embedding.source;
  if (embedding.converted && source && !output.converted !== !output.source)
    pair(output.converted ?? embedding.converted, source, "tied");

  const places = new Map(inSource.map((member, place) => [member, place]));
  return {
    matched: matched.sort((a, b) => places.get(a.source)! - places.get(b.source)!),
    converted: members.filter((member) => !taken.has(member)),
    source: inSource.filter((member) => !taken.has(member)),
  };
}
