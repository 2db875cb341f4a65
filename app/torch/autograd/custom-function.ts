// Operations whose derivative a user writes.
import { copyOf, filled } from "../elements/copy.ts";
import type { PublicTensor } from "../methods.ts";
import { Tensor, allocate, describe, detached, deviceOf } from "../tensor.ts";
import type { Backward, Node } from "./graph.ts";
import { withRecording } from "./mode.ts";
import { differentiable, edgeOf, isTracked, save, setEdge, sharesGradients } from "./recording.ts";

/** What `forward` leaves for `backward`. Any other value can be kept as a property. */
export class FunctionContext {
  [property: string]: unknown;
  /**
   * The tensors given to `saveForBackward`. It is an error if one has changed since.
   */
  savedTensors: PublicTensor[] = [];

  constructor(
    /** For each argument of `forward`, whether it needs a gradient. */
    readonly needsInputGrad: readonly boolean[],
  ) {}

  /** Keeps tensors for `backward`. */
  saveForBackward(...tensors: (Tensor | null)[]): void {
    this.savedTensors = tensors as PublicTensor[];
  }

  /** Says that these results have no gradient. */
  markNonDifferentiable(...results: Tensor[]): void {
    for (const result of results) constants.add(result);
  }
}

const constants = new WeakSet<Tensor>();

type Definition = typeof CustomFunction;

function backwardOf(
  definition: Definition,
  context: FunctionContext,
  inputs: Node["inputs"],
  results: Node["results"],
): Backward {
  return (...gradients) => {
    const filledIn = results.map(
      (edge, place) =>
        gradients[place] ?? (edge ? allocate(edge.sizes, edge.dtype, edge.device, true) : null),
    );
    const found = [definition.backward(context, ...(filledIn as PublicTensor[]))].flat();
    const count = context.needsInputGrad.length;
    if (found.length < count || found.slice(count).some((extra) => extra != null))
      throw new RangeError(
        `expected a gradient, or null, for each of ${count} arguments, but got ${found.length}`,
      );
    return found.map((gradient, place) => {
      const device = inputs[place]?.device;
      if (device && gradient instanceof Tensor && gradient.ndim > 0 && deviceOf(gradient) !== device)
        throw new TypeError(
          `expected the gradient of argument ${place} to be on ${device}, but it is on ${deviceOf(gradient)}`,
        );
      if (gradient == null || gradient instanceof Tensor) return gradient ?? undefined;
      throw new TypeError(`expected each gradient to be a tensor or null, but got ${describe(gradient)}`);
    });
  };
}

/**
 * The base class of an operation with its own derivative. A subclass has a static `forward(context, ...args)` and a
 * static `backward(context, ...gradients)`, which gives a gradient or null for each argument. It is called by `apply`.
 * @example class Twice extends torch.autograd.Function { static forward(context, x) { return x * 2 } static backward(context, g) { return g * 2 } } const x = torch.ones(1).requiresGrad_(); Twice.apply(x).backward(); x.grad // [2]
 */
class CustomFunction {
  /** Computes the result, or an array of them. Nothing in it is recorded. */
  static forward(context: FunctionContext, ...args: never[]): unknown;
  static forward(): unknown {
    throw new Error(`${this.name} has no static forward(context, …)`);
  }

  /** Turns the gradient of each result into one for each argument. */
  static backward(context: FunctionContext, ...gradients: PublicTensor[]): unknown;
  static backward(): unknown {
    throw new Error(`${this.name} has no static backward(context, …)`);
  }

  /** Calls `forward`, and records it. */
  static apply<Result = PublicTensor>(...args: unknown[]): Result {
    if (typeof this !== "function")
      throw new TypeError(
        "apply needs its class: write (...args) => Mine.apply(...args), and not Mine.apply alone",
      );
    const context = new FunctionContext(args.map(isTracked));
    const tracked = args.filter(isTracked) as Tensor[];
    const versions = tracked.map(({ memory }) => memory.currentVersion());
    const returned = withRecording(false, () => this.forward(context, ...(args as never[])));
    if (tracked.length === 0) return returned as Result;
    if (tracked.some(({ memory }, place) => memory.currentVersion() !== versions[place]))
      throw new Error(`${this.name}: forward changed a tracked argument in place; change a clone() instead`);

    // Nothing is tracked inside `forward`, so indexing or a dot product may have returned a plain number.
    const originals = [returned]
      .flat()
      .map((result) =>
        typeof result === "number" ? filled([], result, tracked[0].dtype, deviceOf(tracked[0])) : result,
      );
    if (!originals.some((result) => result instanceof Tensor))
      throw new TypeError(
        `${this.name}: expected forward to give a tensor or an array of them, but got ${describe(returned)}`,
      );
    // A result is a tensor of its own, so that neither its history nor a write to it reaches an argument.
    const results = originals.map((result) => {
      if (!(result instanceof Tensor)) return result;
      const isShared = args.some((item) => item instanceof Tensor && item.memory.isSameAs(result.memory));
      return isShared ? copyOf(result) : detached(result);
    });
    differentiable(
      this.name,
      args,
      () => results,
      () => {
        sharesGradients();
        const edges = results.map(edgeOf);
        originals.forEach((result, place) => {
          if (constants.delete(result as Tensor)) setEdge(results[place] as Tensor, undefined);
        });
        context.savedTensors = context.savedTensors.map((tensor) =>
          save(
            args.includes(tensor) ? tensor : ((results[originals.indexOf(tensor)] as PublicTensor) ?? tensor),
          ),
        );
        return backwardOf(this, context, args.map(edgeOf), edges);
      },
    );
    return (Array.isArray(returned) ? results : results[0]) as Result;
  }
}
export { CustomFunction as Function };
