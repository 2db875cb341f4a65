// An optimiser's state dict numbers its parameters. Their names come from its `param_names`, or else from a model's
// state dict beside it, taking each group to hold its parameters in the model's order, as `model.parameters()` does.
import { originOf } from "../formats/provenance.ts";
import { type PathSegment, isRecord, isTexts, membersOf } from "../formats/members.ts";
import { isComplex, isFloating } from "../protocol/dtype.ts";
import { FILES } from "../protocol/folder-files.ts";
import { Tensor } from "../torch/tensor.ts";
import { matchInOrder, type Shapes } from "./match-in-order.ts";
import { inTransformersOrder } from "./transformers-order.ts";

/** Buffers that are common enough to be known by name. Any other is told from a parameter only by its place. */
const BUFFER = /(^|\.)(running_mean|running_var|inv_freq|masked_bias)$/;

type Names = (string | undefined)[];

interface Group {
  /** Each parameter's state, which one that has had no gradient lacks. */
  readonly states: readonly unknown[];
  readonly names: readonly string[] | undefined;
}

const field = (owner: unknown, key: string): unknown =>
  isRecord(owner) && Object.hasOwn(owner, key) ? (owner as Record<string, unknown>)[key] : undefined;

function groupsOf(value: unknown): Group[] | undefined {
  const [state, groups] = [field(value, "state"), field(value, "param_groups")];
  if (!isRecord(state) || !Array.isArray(groups)) return undefined;
  const found = groups.flatMap((group) => {
    const [ids, names] = [field(group, "params"), field(group, "param_names")];
    if (!Array.isArray(ids) || !ids.every(Number.isInteger)) return [];
    const states = ids.map((id) => field(state, String(id)));
    return { states, names: isTexts(names) && names.length === ids.length ? names : undefined };
  });
  return found.length === groups.length ? found : undefined;
}

/** Undefined where the state does not tell it, as when its moments are factored. `step` is 0-d. */
function shapeOf(state: unknown): string | undefined {
  const tensors = (membersOf(state) ?? [])
    .map(([, value]) => value)
    .filter((value) => value instanceof Tensor);
  const shapes = new Set(tensors.map(({ sizes }) => sizes.join()).filter(Boolean));
  return shapes.size === 1 ? [...shapes][0] : undefined;
}

interface Candidate {
  readonly name: string;
  readonly shape: string;
}

/** What may be a parameter, if it is a state dict. A tied weight is one parameter, under its first name. */
function candidatesIn(value: unknown): Candidate[] {
  const modelType = field(field(field(value, FILES), "config.json"), "model_type");
  // Only a pickle is sure to have kept the model's order.
  const isInOrder = originOf(value) !== undefined;
  if (!isRecord(value) || !(isInOrder || modelType)) return [];
  const byView = new Map<string, Candidate>();
  for (const [key, tensor] of membersOf(value)!) {
    const name = String(key);
    if (name.endsWith("_extra_state")) continue;
    if (!(tensor instanceof Tensor)) return [];
    if (BUFFER.test(name) || !(isFloating(tensor.dtype) || isComplex(tensor.dtype))) continue;
    const view = JSON.stringify(tensor.cdata);
    if (!byView.has(view)) byView.set(view, { name, shape: tensor.sizes.join() });
  }
  const candidates = [...byView.values()];
  return isInOrder ? candidates : (inTransformersOrder(candidates, modelType) ?? []);
}

function namesIn(model: readonly Candidate[], groups: readonly Shapes[]): Names | undefined {
  const places = matchInOrder(
    groups,
    model.map(({ shape }) => shape),
  );
  return places?.flat().map((place) => (place === undefined ? undefined : model[place].name));
}

/** Each way in which the groups can be read from a model. */
function readingsOf(model: readonly Candidate[], groups: readonly Shapes[]): Names[] {
  const inOrder = namesIn(model, groups);
  // Groups that were picked by name are often sorted, as in minGPT.
  const sorted = model.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  return [inOrder, groups.length > 1 ? namesIn(sorted, groups) : undefined].filter((names) => !!names);
}

/** A running average of the model may have the same names behind a prefix. */
function agreed(names: Names): string | undefined {
  const shortest = names.reduce((best, name) => (best && name && name.length < best.length ? name : best));
  return names.every((name) => name && shortest && `.${name}`.endsWith(`.${shortest}`))
    ? shortest
    : undefined;
}

export class OptimizerNames {
  /** By a parameter's state. */
  readonly #names = new Map<unknown, string>();
  readonly #models = new Map<unknown, Candidate[][]>();

  /** To be called with every container before its members. */
  meet(container: unknown, segments: readonly PathSegment[]): void {
    const groups = groupsOf(container);
    if (!groups) return;
    const states = groups.flatMap((group) => group.states);
    const names = groups.every((group) => group.names)
      ? groups.flatMap((group) => group.names)
      : this.#fromModels(groups, segments);
    for (const [place, name] of names.entries())
      if (name && states[place]) this.#names.set(states[place], name);
  }

  /** The parameter in whose state a value lies. */
  of(segments: readonly PathSegment[]): string | undefined {
    if (this.#names.size === 0) return undefined;
    return this.#names.get(segments.findLast(({ container }) => this.#names.has(container))?.container);
  }

  /** The nearest models that fit decide, and must agree. */
  #fromModels(groups: readonly Group[], segments: readonly PathSegment[]): Names {
    const shapes = groups.map(({ states }) => states.map(shapeOf));
    if (!shapes.flat().some(Boolean)) return [];
    for (const { container } of segments.toReversed()) {
      const readings = this.#modelsIn(container).flatMap((model) => readingsOf(model, shapes));
      if (readings.length > 0)
        return readings[0].map((_, place) => agreed(readings.map((names) => names[place])));
    }
    return [];
  }

  /** The container itself is one where the optimiser is among the other files of a model's folder. */
  #modelsIn(container: unknown): Candidate[][] {
    const models =
      this.#models.get(container) ??
      [container, ...(membersOf(container) ?? []).map(([, value]) => value)]
        .map(candidatesIn)
        .filter(({ length }) => length > 0);
    this.#models.set(container, models);
    return models;
  }
}
