// A module's parameters and buffers as a dictionary, to save and to load.
import { isComplex, isFloating } from "../../../protocol/dtype.ts";
import { copyOf, transferInto } from "../../elements/copy.ts";
import { areEqual, shapeText } from "../../layout/shape.ts";
import { isPlainObject } from "../../members.ts";
import type { PublicTensor } from "../../methods.ts";
import { Tensor, describe, detached } from "../../tensor.ts";
import { checkHiddenParameters } from "./internals.ts";
import type { Module } from "./module.ts";
import { joined, walk } from "./parts.ts";
import { adoptTypes } from "./conversion.ts";

export interface LoadReport {
  /** The module's keys that were not given. */
  readonly missingKeys: string[];
  /** The given keys that the module lacks. */
  readonly unexpectedKeys: string[];
}

const MOST_LISTED = 12;

/** A tensor that is shared has each of its names. */
export function stateOf(module: Module, prefix = ""): [key: string, tensor: PublicTensor][] {
  const owners = walk(module, "", true);
  for (const [, owner] of owners) checkHiddenParameters(owner);
  return owners.flatMap(([owner, , { parameters, savedBuffers }]) =>
    [...parameters, ...savedBuffers].map(([name, tensor]): [string, PublicTensor] => [
      prefix + joined(owner, name),
      tensor,
    ]),
  );
}

/** `tokenEmbedding.weight` and `token_embedding.weight` are alike, and so are `ln1` and `ln_1`. */
export const spelling = (key: string): string => key.replaceAll("_", "").toLowerCase();

function bySpelling(keys: readonly string[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const key of keys) groups.set(spelling(key), [...(groups.get(spelling(key)) ?? []), key]);
  return groups;
}

/** The given key for each of the module's: the same, or else one that no other on either side is spelt like. */
function matchKeys(
  own: ReadonlyMap<string, unknown>,
  given: ReadonlyMap<string, unknown>,
): Map<string, string> {
  const matches = new Map([...own.keys()].filter((key) => given.has(key)).map((key) => [key, key]));
  const spare = bySpelling([...given.keys()].filter((key) => !own.has(key)));
  for (const [spelt, keys] of bySpelling([...own.keys()].filter((key) => !given.has(key)))) {
    const others = spare.get(spelt);
    if (keys.length === 1 && others?.length === 1) matches.set(keys[0], others[0]);
  }
  return matches;
}

function whyUnloadable(target: PublicTensor, source: unknown, assigns: boolean): string | undefined {
  if (!(source instanceof Tensor)) return `is ${describe(source)}, not a tensor`;
  const isLoneElement = target.ndim === 0 && areEqual(source.sizes, [1]);
  if (!isLoneElement && !areEqual(source.sizes, target.sizes))
    return `has shape ${shapeText(source.sizes)}, but the module's has ${shapeText(target.sizes)}`;
  const isTrackable = isFloating(source.dtype) && !source.dtype.startsWith("float8");
  const isUnfit = isComplex(source.dtype)
    ? !isComplex(target.dtype)
    : assigns && target.requiresGrad && !isTrackable;
  return isUnfit ? `is ${source.dtype}, but the module's is ${target.dtype}` : undefined;
}

function listed(items: readonly string[], separator: string): string {
  const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED), ...more].join(separator);
}

function explain({ missingKeys, unexpectedKeys }: LoadReport, given: ReadonlyMap<string, unknown>): string[] {
  const line = (title: string, keys: string[]): string[] =>
    keys.length === 0
      ? []
      : [
          `${title}: ${listed(
            keys.map((key) => JSON.stringify(key)),
            ", ",
          )}`,
        ];
  const inner = unexpectedKeys.find((key) => {
    const value = given.get(key);
    return isPlainObject(value) && missingKeys.some((missing) => Object.hasOwn(value, missing));
  });
  const hint =
    inner === undefined ? [] : [`the weights are in its member ${JSON.stringify(inner)}, so pass that`];
  return [...line("missing keys", missingKeys), ...line("unexpected keys", unexpectedKeys), ...hint];
}

export function loadState(module: Module, state: unknown, isStrict: boolean, assigns: boolean): LoadReport {
  if (!isPlainObject(state) && !(state instanceof Map))
    throw new TypeError(
      `expected tensors by name, as torch.load(path) gives them, but got ${describe(state)}`,
    );
  const entries = state instanceof Map ? [...(state as Map<unknown, unknown>)] : Object.entries(state);
  const given = new Map(entries.map(([key, value]) => [String(key), value]));
  const own = new Map(stateOf(module));
  const matches = matchKeys(own, given);
  const used = new Set(matches.values());
  const report = {
    // Older checkpoints have no counts of batches.
    missingKeys: [...own.keys()].filter(
      (key) => !matches.has(key) && !/(^|\.)num_batches_tracked$/.test(key),
    ),
    unexpectedKeys: [...given.keys()].filter((key) => !used.has(key)),
  };
  const faults = [...matches].flatMap(([key, other]) => {
    const fault = whyUnloadable(own.get(key)!, given.get(other), assigns);
    return fault ? [`${JSON.stringify(other)} ${fault}`] : [];
  });
  const lines = [
    ...(isStrict ? explain(report, given) : []),
    ...(faults.length > 0 ? [listed(faults, "\n  ")] : []),
  ];
  if (lines.length > 0)
    throw new Error(["the state does not fit, so nothing was loaded", ...lines].join("\n  "));

  // The given tensors may be the module's own under other names, so one could be overwritten before it is read.
  const written = new Set([...own.values()].map(({ memory }) => memory));
  const pairs = [...matches].map(([key, other]) => {
    const [target, source] = [own.get(key)!, given.get(other) as PublicTensor];
    const apart = !assigns && written.has(source.memory) ? copyOf(source) : detached(source);
    return [target, (apart as PublicTensor).reshape(target.sizes)] as const;
  });
  adoptTypes(module, new Map(pairs), assigns);
  for (const [target, source] of pairs) {
    if (assigns) target.data = source;
    else transferInto(target, source);
  }
  return report;
}
