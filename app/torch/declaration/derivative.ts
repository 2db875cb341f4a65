// What a declaration says of its derivative, and how a call with tracked arguments is recorded. Each argument has a
// rule:
//
//   derivative: { input: ({ result }) => (gradient) => mul(gradient, result) }
//
// The outer function runs with the call, and only for an argument that is tracked. The tensors that it takes are saved
// with their storages' versions, so a node keeps no more than it needs. The engine sums over broadcast dimensions and
// converts types. Rules are written in operations, so they can be differentiated in turn.
//
// An operation with several results or a joint kernel calls `differentiable` instead, and a composition declares
// nothing. A floating result that nothing recorded gets a node that throws, so a missing rule cannot pass for a
// constant.
import type { Backward } from "../autograd/graph.ts";
import { recording, withRecording } from "../autograd/mode.ts";
import { canTrack, differentiable, edgeOf, refuseDerivative, save } from "../autograd/recording.ts";
import { viewed } from "../autograd/views.ts";
import { fused, type Run } from "../fusion/fuse.ts";
import type { Geometry } from "../layout/strides.ts";
import { allocate, deviceOf, type Tensor } from "../tensor.ts";
import type { Parameter } from "./parameters.ts";
import type { ParameterList } from "./signatures.ts";

/** A call's arguments by name, and its result. */
export type Call<List extends ParameterList> = {
  readonly [Each in List[number] as Each["name"]]: Each extends Parameter<string, unknown, infer Value>
    ? Value
    : never;
} & { readonly result: Tensor };

/**
 * The derivative for one argument, in two stages. The first runs with the call, and each tensor that it takes from
 * `call` is saved; `own` is how the argument lies, to be read at once. The second turns the result's gradient into the argument's.
 */
export type Rule<Given> = (call: Given, own: Geometry) => Stage;
type Stage = (gradient: Tensor) => Tensor;

/**
 * A rule for each argument that the result depends on; or "view" of the first argument; or "none", if the result is
 * not to be tracked. An operation that says nothing is made of others, which record themselves.
 */
export type Derivative<List extends ParameterList> =
  { readonly [Name in List[number]["name"]]?: Rule<Call<List>> } | "view" | "none";

export const unchanged =
  () =>
  (gradient: Tensor): Tensor =>
    gradient;

/** For a result that moves only in steps. */
export const zeroGradient =
  () =>
  (gradient: Tensor): Tensor =>
    allocate(gradient.sizes, gradient.dtype, deviceOf(gradient), true);

type Rules = Readonly<Record<string, Rule<never>>>;
type Recorder = (values: unknown[]) => unknown;

export function hasTracked(values: readonly unknown[]): boolean {
  return values.some((value) => (Array.isArray(value) ? value.some(edgeOf) : edgeOf(value)));
}

/** A function of its own, so that its closure keeps only the tensors that the rules saved, and not the whole call. */
function backwardOf(stages: (Stage | undefined)[]): Backward {
  return (gradient) =>
    stages.map((stage) =>
      stage && !recording ? fused(stage, gradient as Tensor) : stage?.(gradient as Tensor),
    );
}

function byRules(name: string, parameters: ParameterList, run: Run, rules: Rules): Recorder {
  const names = [...parameters.map((parameter) => parameter.name), "result"];
  class Reader {
    // Every operation's class shares this code, and V8 defines a field slowly once it has seen several classes.
    declare readonly taken: unknown[];
    declare readonly given: unknown[];
    constructor(given: unknown[]) {
      this.given = given;
      this.taken = new Array<unknown>(given.length);
    }
  }
  names.forEach((field, place) =>
    Object.defineProperty(Reader.prototype, field, {
      get(this: Reader): unknown {
        return (this.taken[place] ??= save(this.given[place]));
      },
    }),
  );
  const ruled = Object.entries(rules).map(([field, rule]) => ({ place: names.indexOf(field), rule }));
  return (values) => {
    const inputs = ruled.map(({ place }) => values[place]);
    return differentiable(
      name,
      inputs,
      () => run(...values),
      (result, needs) => {
        const call = new Reader([...values, result]) as never;
        return backwardOf(
          ruled.map(({ rule }, index) => (needs[index] ? rule(call, inputs[index] as Tensor) : undefined)),
        );
      },
    );
  };
}

/** A result that nothing recorded would pass for a constant, and so give a wrong gradient. */
function byComposition(name: string, run: Run): Recorder {
  return (values) => {
    const result = run(...values);
    const lost = (Array.isArray(result) ? (result as unknown[]) : [result]).filter(
      (item) => canTrack(item) && !edgeOf(item) && !values.includes(item),
    );
    if (lost.length > 0)
      refuseDerivative(name, values.flat().map(edgeOf), lost, "it has no derivative; detach() its input");
    return result;
  };
}

export function recorderFor(
  name: string,
  parameters: ParameterList,
  run: Run,
  derivative: Rules | "view" | "none" | undefined,
): Recorder {
  if (derivative === "none") return (values) => withRecording(false, () => run(...values));
  if (derivative === "view")
    return ([input, ...rest]) => viewed(name, input as Tensor, (tensor) => run(tensor, ...rest) as Tensor);
  return derivative ? byRules(name, parameters, run, derivative) : byComposition(name, run);
}
