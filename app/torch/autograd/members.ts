// The members by which a tensor takes part in differentiation.
import { naming } from "../declaration/naming.ts";
import { areEqual } from "../layout/shape.ts";
import { setMember } from "../members.ts";
import { Tensor, autogradMetaOf, describe, detached, deviceOf, setAutogradMeta } from "../tensor.ts";
import { AutogradMeta } from "./graph.ts";
import { setRequiresGrad, trackedEdge } from "./leaves.ts";
import { withRecording } from "./mode.ts";
import { edgeOf } from "./recording.ts";
import { repoint } from "./relayout.ts";
import { ONLY_ASSIGNS } from "../../language/helpers.ts";

/**
 * A hook's result replaces the value that it was given. But `(module, inputs, output) => seen.mean = output.mean()`
 * only means to store a value, so the result of an arrow function that only assigns is dropped. This always returns a
 * new function, so one hook can be registered twice.
 */
export function asHook<Given extends unknown[]>(
  hook: (...given: Given) => unknown,
): (...given: Given) => unknown {
  const onlyAssigns = Function.prototype.toString
    .call(hook)
    .split(/=>|\)\s*\{/)[0]
    .includes(ONLY_ASSIGNS);
  return onlyAssigns ? (...given) => void hook(...given) : (...given) => hook(...given);
}

/** What registering a hook gives. */
export interface RemovableHandle {
  remove(): void;
}

export interface GradientMembers<Self> {
  /**
   * Whether gradients are tracked for this tensor. It can be set on a leaf.
   * @example (torch.ones(1).requiresGrad_() * 2).requiresGrad // true
   */
  requiresGrad: boolean;
  /**
   * The gradient that `backward` has added up, or null. Only a leaf collects one, unless `retainGrad` is called.
   * @example const x = torch.ones(2).requiresGrad_(); x.sum().backward(); x.sum().backward(); x.grad // [2, 2]
   */
  grad: Self | null;
  /**
   * The same view, not tracked. Assigning to it gives a leaf other elements.
   * @example const x = torch.ones(1).requiresGrad_(); x.data.add_(1); x // [2]
   */
  data: Self;
  /**
   * False for a tracked result of an operation, and true for any other tensor.
   * @example torch.ones(1).requiresGrad_().exp().isLeaf // false
   */
  readonly isLeaf: boolean;
  /**
   * The name of the recorded step that made this tensor, or null.
   * @example torch.ones(1).requiresGrad_().exp().gradFn // "exp"
   */
  readonly gradFn: string | null;
  /**
   * Starts tracking gradients for a tensor of a floating type, or with false stops it for a leaf.
   * @example torch.ones(1).requiresGrad_().requiresGrad // true
   */
  requiresGrad_(requiresGrad?: boolean): Self;
  /**
   * Cuts the tensor off from how it was computed.
   * @example torch.ones(1).requiresGrad_().exp().detach_().requiresGrad // false
   */
  detach_(): Self;
  /**
   * Makes a tracked result collect a `grad`, as a leaf does.
   * @example const y = (torch.ones(1).requiresGrad_() * 2).retainGrad(); (y * 5).backward(); y.grad // [5]
   */
  retainGrad(): Self;
  /**
   * Shows a function this tensor's gradient in each pass. If it gives a tensor, that is used instead, so put
   * braces round an assignment.
   * @example const x = torch.ones(1).requiresGrad_(); x.registerHook((g) => g.clamp(-1, 1)); (x * 9).backward(); x.grad // [1]
   */
  registerHook(hook: (gradient: Self) => unknown): RemovableHandle;
}

/** A program may also keep values of its own under these names, on a tensor that has nothing to do with gradients. */
export const gradientMembers: GradientMembers<Tensor> & ThisType<Tensor> = {
  get requiresGrad() {
    return edgeOf(this) !== undefined;
  },
  set requiresGrad(wanted) {
    naming("requiresGrad", () => setRequiresGrad(this, wanted));
  },
  get grad() {
    return autogradMetaOf(this)?.grad ?? null;
  },
  set grad(grad) {
    if (
      grad == null ||
      (grad instanceof Tensor &&
        grad.dtype === this.dtype &&
        deviceOf(grad) === deviceOf(this) &&
        areEqual(grad.sizes, this.sizes))
    )
      (autogradMetaOf(this) ?? setAutogradMeta(this, new AutogradMeta())).grad = grad ?? undefined;
    else if (!autogradMetaOf(this)?.leafEdge && !edgeOf(this)) setMember(this, "grad", grad);
    else throw new TypeError(`grad: expected null or ${describe(this)}, but got ${describe(grad)}`);
  },
  get data() {
    return detached(this);
  },
  set data(data) {
    const isUsers = !(data instanceof Tensor) || Object.getPrototypeOf(this) !== Tensor.prototype;
    if (isUsers && !autogradMetaOf(this)?.leafEdge && !edgeOf(this)) setMember(this, "data", data);
    else
      naming("data", () => {
        if (!(data instanceof Tensor)) throw new TypeError(`expected a tensor, but got ${describe(data)}`);
        if (edgeOf(this)) setRequiresGrad(detached(data), true);
        withRecording(false, () => repoint(this, data));
      });
  },
  get isLeaf() {
    return !edgeOf(this)?.node;
  },
  get gradFn() {
    return edgeOf(this)?.node?.name ?? null;
  },
  requiresGrad_(wanted = true) {
    return naming("requiresGrad_", () => setRequiresGrad(this, wanted));
  },
  detach_() {
    setAutogradMeta(this, new AutogradMeta());
    return this;
  },
  retainGrad() {
    trackedEdge(this, "retainGrad: the tensor").keeper = this;
    return this;
  },
  registerHook(hook) {
    if (typeof hook !== "function")
      throw new TypeError(`registerHook: expected a function, but got ${describe(hook)}`);
    const hooks = (trackedEdge(this, "registerHook: the tensor").hooks ??= new Set());
    const entry = asHook(hook);
    hooks.add(entry);
    return { remove: () => void hooks.delete(entry) };
  },
};
