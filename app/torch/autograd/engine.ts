// Runs the graph backwards. Nodes are numbered as they are made, and a pass sorts those that it reaches by that number.
// Nothing recurses, so a graph may be of any depth.
import { named } from "../declaration/naming.ts";
import { watcher } from "../declaration/operation.ts";
import { withoutFusion } from "../fusion/fuse.ts";
import { areEqual, shapeText } from "../layout/shape.ts";
import { mayRepeat } from "../layout/strides.ts";
import { Tensor, checkSameDevice, describe } from "../tensor.ts";
import { GradientSum } from "./gradient-sum.ts";
import { Patch, Region, type Edge, type Node } from "./graph.ts";
import { withRecording } from "./mode.ts";
import { regionBackward } from "./regions.ts";

export interface Pass {
  readonly roots: readonly Edge[];
  readonly gradients: readonly Tensor[];
  /** The edges whose gradients are wanted. By default, those of leaves and of tensors that retain their gradient. */
  readonly wanted?: ReadonlySet<Edge>;
  readonly retainGraph: boolean;
  readonly createGraph: boolean;
}

/** The nodes that lead from a root to a wanted edge, the latest first. */
function nodesOf({ roots, wanted }: Pass): Node[] {
  const found = new Set<Node>();
  for (const { node } of roots) if (node) found.add(node);
  for (const node of found) for (const edge of node.inputs) if (edge?.node) found.add(edge.node);
  const nodes = [...found].sort((a, b) => a.order - b.order);
  if (!wanted) return nodes.reverse();

  let earliest = Infinity;
  for (const edge of wanted) earliest = Math.min(earliest, edge.node?.order ?? -1);
  const needed = new Set<Node | undefined>();
  for (const node of nodes) {
    // A freed node no longer knows its inputs, so it is assumed to lead to every older node.
    const leadsOn = node.backward
      ? node.inputs.some((edge) => edge && (wanted.has(edge) || needed.has(edge.node)))
      : earliest < node.order;
    if (leadsOn) needed.add(node);
  }
  return nodes.filter((node) => needed.has(node)).reverse();
}

function checkUsable({ name, backward, saved }: Node): void {
  if (!backward) {
    throw new Error(
      `the graph was freed at ${name} by an earlier pass. To go through it twice, give the first pass ` +
        "{ retainGraph: true }; to carry a value from one round to the next, detach() it",
    );
  }
  const changed = saved.find(({ memory, version }) => memory.currentVersion() !== version);
  if (!changed) return;
  throw new Error(
    `the derivative of ${name} needs a tensor, ${describe(changed.tensor)}, that has been changed in place since. ` +
      "Compute the result again, or change a clone()",
  );
}

function afterHooks({ hooks, sizes }: Edge, sum: GradientSum): void {
  for (const hook of hooks ?? []) {
    const replacement = hook(sum.share());
    if (!(replacement instanceof Tensor)) continue;
    if (!areEqual(replacement.sizes, sizes))
      throw new RangeError(
        `a hook gave ${describe(replacement)} for a gradient of shape ${shapeText(sizes)}`,
      );
    checkSameDevice(sum.value, replacement);
    sum.replace(replacement);
  }
}

/**
 * A derivative is linear in its gradients, so each tensor that it gives is new or a view of one of those. It may be
 * written to unless something else sees its memory.
 */
function isOwned(gradient: Tensor, siblings: readonly unknown[], shared: readonly Tensor[]): boolean {
  const aliases = (other: unknown): boolean => other instanceof Tensor && other.memory === gradient.memory;
  // With many gradients from one node, as `cat` gives, comparing their memory would cost more than a copy.
  if (siblings.length > 8 || siblings.filter(aliases).length > 1 || shared.some(aliases)) return false;
  return (
    siblings.every((other) => !(other instanceof Patch)) && (gradient.isContiguous() || !mayRepeat(gradient))
  );
}

function runNode(node: Node, sums: (GradientSum | undefined)[], send: Send): void {
  const { backward } = node;
  const writes = backward instanceof Region && backward.access === "write";
  const given = sums.map((sum) => (writes ? sum?.own() : sum?.value));
  const shared: Tensor[] = [];
  for (const sum of sums) if (sum && !sum.isOwned) shared.push(sum.value);
  try {
    const check = watcher?.([given, node.saved.map(({ tensor }) => tensor)], false);
    const found = (backward instanceof Region ? regionBackward(backward) : backward)?.(...given) ?? [];
    check?.(found);
    node.inputs.forEach((edge, place) => {
      const gradient = found[place];
      if (!edge || !gradient) return;
      send(
        edge,
        gradient,
        gradient instanceof Tensor && !node.sharesGradients && isOwned(gradient, found, shared),
      );
    });
  } catch (error) {
    throw named(`in the derivative of ${node.name}`, error, true);
  }
}

type Send = (edge: Edge, gradient: Tensor | Patch, isOwned: boolean) => void;

/** The gradient of each wanted edge that has one. If a saved tensor has changed, it throws before it frees anything. */
export function runBackward(pass: Pass): Map<Edge, GradientSum> {
  const nodes = nodesOf(pass);
  nodes.forEach(checkUsable);
  const sums = new Map<Edge, GradientSum>();
  const answers = new Map<Edge, GradientSum>();
  const isWanted = (edge: Edge): boolean =>
    pass.wanted?.has(edge) ?? (edge.keeper ?? edge.copies) !== undefined;
  const send: Send = (edge, gradient, owned) => {
    const sum = sums.get(edge) ?? new GradientSum(edge);
    sums.set(edge, sum.add(gradient, owned));
  };
  const finish = (edge: Edge | undefined): GradientSum | undefined => {
    const sum = edge && sums.get(edge);
    if (!sum) return undefined;
    sums.delete(edge);
    afterHooks(edge, sum);
    if (isWanted(edge)) answers.set(edge, edge.node ? new GradientSum(edge).add(sum.share(), false) : sum);
    return sum;
  };

  const visitAll = (): void => {
    pass.roots.forEach((edge, place) => send(edge, pass.gradients[place], false));
    for (const node of nodes) {
      const arrived = node.results.map(finish);
      // A hook or a custom function runs the user's code, which may have changed a saved tensor since the first check.
      checkUsable(node);
      if (arrived.some(Boolean)) runNode(node, arrived, send);
      if (!pass.retainGraph) node.free();
    }
    for (const edge of sums.keys()) if (isWanted(edge)) finish(edge);
  };
  withoutFusion(pass.gradients, () => withRecording(pass.createGraph, visitAll));
  return answers;
}
