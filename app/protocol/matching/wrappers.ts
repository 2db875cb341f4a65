// The parts of a name that a wrapper adds, such as DistributedDataParallel's `module`.
import type { Member } from "../data-file.ts";

/** Those of PyTorch, Lightning, Opacus and PEFT. Others are inferred, but need more evidence. */
const KNOWN_WRAPPERS = new Set([
  "module",
  "_module",
  "_orig_mod",
  "_forward_module",
  "_checkpoint_wrapped_module",
  "_fsdp_wrapped_module",
  "base_layer",
]);

/** Where checkpoints keep the model that is being trained, as against a copy of it. */
const USUAL_PREFIX = /^(?:(?:model|base_model|state_dict|model_state_dict|model_state|net|network)\.)+$/;

export const isUsualPrefix = (prefix: string): boolean => USUAL_PREFIX.test(prefix);

export const isNumber = (part: string): boolean => /^\d+$/.test(part);

/** With N for the number of each layer or expert. */
export const patternOf = (name: string): string => name.replace(/(?<=^|[.[])\d+(?=$|[.\]])/g, "N");

/** A tensor that is neither an attribute, nor something that `torch.load` skips. */
export const isWeight = ({ view, isAttribute, accessor }: Member): boolean =>
  !!view && !isAttribute && !accessor.startsWith("(");

type WrapperTest = (part: string) => boolean;

export const isKnownWrapper: WrapperTest = (part) => KNOWN_WRAPPERS.has(part);

/** A module beside the one that it adapts, whose weight may happen to have the same shape. */
const ADAPTER = /lora|adapter/i;

/** Also takes for a wrapper any word that is in no name of the other file. */
export function foreignTo(other: readonly Unwrapped[]): WrapperTest {
  const words = new Set<string>();
  for (const { parts } of other) for (const part of parts) words.add(part);
  return (part) => isKnownWrapper(part) || (!words.has(part) && !isNumber(part) && !ADAPTER.test(part));
}

export interface Unwrapped {
  readonly member: Member;
  /** All the name's parts. */
  readonly all: string[];
  /** Those that are not wrappers. */
  readonly parts: readonly string[];
  /** Where each of those stands among all. */
  readonly places: readonly number[];
}

export function unwrap(member: Member, isWrapper: WrapperTest, all = member.name.split(".")): Unwrapped {
  const places: number[] = [];
  let hasStarted = false;
  for (let place = 0; place < all.length - 1; place++) {
    const wraps = isWrapper(all[place]);
    hasStarted ||= !wraps;
    // An inferred word at the start stays, to be judged as a prefix. Otherwise any new head would pass for the old one.
    if (!(hasStarted ? wraps : isKnownWrapper(all[place]))) places.push(place);
  }
  places.push(all.length - 1);
  return { member, all, parts: places.length < all.length ? places.map((place) => all[place]) : all, places };
}

/** The runs of a name that were passed over: its prefix, as "module.", and then wrappers, as ".base_layer.". */
export function skippedIn({ all, places }: Unwrapped, prefixLength: number): string[] {
  const runs: string[] = [];
  let start = 0;
  for (const place of places.slice(prefixLength)) {
    if (place > start) runs.push(`${start === 0 ? "" : "."}${all.slice(start, place).join(".")}.`);
    start = place + 1;
  }
  return runs;
}
