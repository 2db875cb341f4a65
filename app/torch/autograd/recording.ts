// Adds nodes to the graph. A saved tensor is checked for changes by the version of its native storage, which a write on
// any thread raises. A small tensor leaves its slab when it is saved, and so gets a version of its own.
import { isComplex, isFloating } from "../../protocol/dtype.ts";
import { copyOf } from "../elements/copy.ts";
import { onlyElement, type Element } from "../elements/read.ts";
import { areEqual } from "../layout/shape.ts";
import { Tensor, allocate, autogradMetaOf, detached, deviceOf, setAutogradMeta } from "../tensor.ts";
import { Edge, AutogradMeta, Region, Node, type Backward } from "./graph.ts";
import { recording, withRecording } from "./mode.ts";

/** Until a tensor asks for gradients, no call needs to look for one. */
let anyLeaf = false;

export function isTracking(): boolean {
  return anyLeaf && recording;
}

export function makeLeaf(tensor: Tensor): void {
  anyLeaf = true;
  const { watch, grad, leafEdge: former } = autogradMetaOf(tensor) ?? {};
  const fits =
    former?.dtype === tensor.dtype &&
    former.device === deviceOf(tensor) &&
    areEqual(former.sizes, tensor.sizes);
  const edge = fits ? former : Object.assign(new Edge(tensor, undefined), { hooks: former?.hooks });
  Object.assign(setAutogradMeta(tensor, new AutogradMeta()), { edge, leafEdge: edge, watch, grad });
}

/** Gives a tensor its next value in the graph. A request to retain its gradient carries over. */
export function setEdge(tensor: Tensor, edge: Edge | undefined): void {
  const meta = autogradMetaOf(tensor) ?? setAutogradMeta(tensor, new AutogradMeta());
  if (edge && meta.edge?.node && meta.edge.keeper === tensor) {
    meta.edge.keeper = undefined;
    edge.keeper = tensor;
  }
  meta.edge = edge;
}

/** The edge of a node's only result. */
export function edgeFrom(node: Node, result: Tensor, backward: Backward | Region): Edge {
  node.backward = backward;
  return (node.results[0] = new Edge(result, node));
}

/** Derives a view from what its base is now. */
export function followBase(view: Tensor): void {
  const meta = autogradMetaOf(view);
  if (!meta?.base) return;
  const { base } = meta;
  const source = (meta.baseEdge = autogradMetaOf(base)?.edge);
  if (source && base.memory === view.memory)
    return setEdge(view, edgeFrom(new Node("view", [source]), view, new Region("read", view, base)));
  // The base has left the graph, or this storage, so the view goes on alone with the history that it has.
  const { edge, watch, grad } = meta;
  if (edge) Object.assign(setAutogradMeta(view, new AutogradMeta()), { edge, watch, grad });
}

/** The value's place in the graph, if it is a tracked tensor. */
export function edgeOf(value: unknown): Edge | undefined {
  if (!(value instanceof Tensor)) return undefined;
  const meta = autogradMetaOf(value);
  if (meta?.base && autogradMetaOf(meta.base)?.edge !== meta.baseEdge) followBase(value);
  return autogradMetaOf(value)?.edge;
}

/** Whether what is done with this value now would be recorded. */
export function isTracked(value: unknown): boolean {
  return isTracking() && edgeOf(value) !== undefined;
}

/** The value of a 0-d tensor, unless that would lose its gradient. */
export function elementOrTracked(tensor: Tensor): Tensor | Element {
  return isTracked(tensor) ? tensor : onlyElement(tensor);
}

/** A complex tensor has no derivatives. It is tracked so that asking for one is an error, and not a wrong answer. */
export function canTrack(value: unknown): value is Tensor {
  return value instanceof Tensor && (isFloating(value.dtype) || isComplex(value.dtype));
}

let preparing: Node | undefined;
let overwritten: Tensor | undefined;

/** While `body` works out what to write to `target`, whatever a derivative saves of that is copied. */
export function beforeWriting<Result>(target: Tensor, body: () => Result): Result {
  overwritten = target;
  try {
    return body();
  } finally {
    overwritten = undefined;
  }
}

/**
 * A value for a derivative to read later, by which time a tensor must not have changed. It can be called only from
 * the `prepare` of `differentiable`.
 */
export function save<Value>(value: Value): Value {
  if (!(value instanceof Tensor)) return value;
  const tensor = overwritten?.memory.isSameAs(value.memory) ? copyOf(value) : detached(value);
  setEdge(tensor, edgeOf(value));
  const { memory } = tensor;
  (preparing as Node).saved.push({ tensor, memory, version: memory.currentVersion() });
  return tensor as Value;
}

/** Says that the derivative being prepared may keep the gradients that it gives. */
export function sharesGradients(): void {
  (preparing as Node).sharesGradients = true;
}

/** Makes the results new tensors in the graph, which are views of no other. */
function attach(node: Node, results: readonly unknown[]): void {
  for (const result of results) {
    const edge = canTrack(result) ? new Edge(result, node) : undefined;
    if (edge) setAutogradMeta(result as Tensor, new AutogradMeta()).edge = edge;
    node.results.push(edge);
  }
}

export function refuseDerivative(
  name: string,
  inputs: readonly (Edge | undefined)[],
  results: readonly unknown[],
  reason: string,
): void {
  const node = new Node(name, inputs);
  node.backward = () => {
    throw new Error(reason);
  };
  attach(node, results);
}

/**
 * Computes a new tensor, or an array of them, as one node. If an input is tracked, `prepare` is called at once: it
 * passes each tensor that the derivative reads through `save`, and gives the derivative.
 */
export function differentiable<Result>(
  name: string,
  inputs: readonly unknown[],
  compute: () => Result,
  prepare: (result: Result, needs: readonly boolean[]) => Backward,
): Result {
  if (!isTracking() || !inputs.some(edgeOf)) return compute();
  const edges = inputs.map(edgeOf);
  return withRecording(false, () => {
    const result = compute();
    const results = Array.isArray(result) ? (result as unknown[]) : [result];
    // A conversion that has nothing to do gives its input back.
    if (inputs.includes(result) || !results.some(canTrack)) return result;
    const node = new Node(name, edges);
    attach(node, results);
    preparing = node;
    node.backward = prepare(result, edges.map(Boolean));
    preparing = undefined;
    return result;
  });
}

/** A new tensor, which is tracked if these inputs are, though they had no effect on it. */
export function constantOf(inputs: readonly Tensor[], result: Tensor): Tensor {
  if (!inputs.some(isTracked)) return result;
  const edges = inputs.map(edgeOf);
  const node = new Node("constant", [edgeOf(result), ...edges]);
  node.backward = (gradient) => [
    gradient,
    ...edges.map((edge) => edge && allocate(edge.sizes, edge.dtype, edge.device, true)),
  ];
  attach(node, [result]);
  return result;
}
