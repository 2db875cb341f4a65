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

export type WrapperTest = (part: string) => boolean;

export const isKnownWrapper: WrapperTest = (part) => KNOWN_WRAPPERS.has(part);

/** Also takes for a wrapper any word that is in no name of the other file. */
export function foreignTo(other: readonly Member[]): WrapperTest {
  const words = new Set(other.flatMap(({ name }) => name.split(".")));
  return (part) => isKnownWrapper(part) || (!words.has(part) && !isNumber(part));
}

export interface Unwrapped {
  readonly member: Member;
  /** The name's parts, without wrappers. */
  readonly parts: readonly string[];
  /** Where each stands among all the name's parts. */
  readonly places: readonly number[];
}

export function unwrap(member: Member, isWrapper: WrapperTest): Unwrapped {
  const all = member.name.split(".");
  // An inferred word at the start stays, to be judged as a prefix. Otherwise any new head would pass for the old one.
  const start = all.findIndex((part, place) => place === all.length - 1 || !isWrapper(part));
  const places = [...all.keys()].filter(
    (place) => place === all.length - 1 || !(place < start ? isKnownWrapper : isWrapper)(all[place]),
  );
  return { member, parts: places.map((place) => all[place]), places };
}

/** The runs of a name that were passed over: its prefix, as "module.", and then wrappers, as ".base_layer.". */
export function skippedIn({ member, places }: Unwrapped, prefixLength: number): string[] {
  const all = member.name.split(".");
  return places.slice(prefixLength).flatMap((place, at, kept) => {
    const run = all.slice(at === 0 ? 0 : kept[at - 1] + 1, place);
    return run.length > 0 ? `${at === 0 ? "" : "."}${run.join(".")}.` : [];
  });
}
