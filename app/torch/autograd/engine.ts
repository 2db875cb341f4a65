// Runs the graph backwards. It uses no recursion, so a graph may be of any depth.
import { named } from "../declaration/naming.ts";
import { watcher } from "../declaration/operation.ts";
import { areEqual, shapeText } from "../layout/shape.ts";
import { mayRepeat } from "../layout/strides.ts";
import { Tensor, describe } from "../tensor.ts";
import { GradientSum } from "./gradient-sum.ts";
import { Patch, Region, type Edge, type Step } from "./graph.ts";
import { withRecording } from "./mode.ts";
import { regionBackward } from "./regions.ts";

export interface Pass {
  readonly roots: readonly Edge[];
  readonly gradients: readonly Tensor[];
  /** The edges whose gradients are wanted. By default, all that have a keeper. */
  readonly wanted?: ReadonlySet<Edge>;
  readonly retainGraph: boolean;
  readonly createGraph: boolean;
}

/** The steps that lead from a root to a wanted edge, the latest first. */
function stepsOf({ roots, wanted }: Pass): Step[] {
  const found = new Set(roots.flatMap(({ step }) => step ?? []));
  for (const step of found) for (const edge of step.inputs) if (edge?.step) found.add(edge.step);
  const steps = [...found].sort((a, b) => a.order - b.order);
  if (!wanted) return steps.reverse();

  let earliest = Infinity;
  for (const edge of wanted) earliest = Math.min(earliest, edge.step?.order ?? -1);
  const needed = new Set<Step | undefined>();
  for (const step of steps) {
    // A freed step has forgotten its inputs, which may have been any that are older.
    const leadsOn = step.backward
      ? step.inputs.some((edge) => edge && (wanted.has(edge) || needed.has(edge.step)))
      : earliest < step.order;
    if (leadsOn) needed.add(step);
  }
  return steps.filter((step) => needed.has(step)).reverse();
}

function checkUsable({ name, backward, saved }: Step): void {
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
    sum.replace(replacement);
  }
}

/**
 * A derivative is linear in its gradients, so each tensor that it gives is new or a view of one of those. It may be
 * written to unless something else sees its memory.
 */
function isOwned(gradient: Tensor, siblings: readonly unknown[], shared: readonly Tensor[]): boolean {
  const aliases = (other: unknown): boolean => other instanceof Tensor && other.memory === gradient.memory;
  // With many siblings, as `cat` has, looking would cost more than a copy.
  if (siblings.length > 8 || siblings.filter(aliases).length > 1 || shared.some(aliases)) return false;
  return (
    siblings.every((other) => !(other instanceof Patch)) && (gradient.isContiguous() || !mayRepeat(gradient))
  );
}

function runStep(step: Step, sums: (GradientSum | undefined)[], send: Send): void {
  const { backward } = step;
  const writes = backward instanceof Region && backward.access === "write";
  const given = sums.map((sum) => (writes ? sum?.own() : sum?.value));
  const shared = sums.flatMap((sum) => (sum && !sum.isOwned ? sum.value : []));
  try {
    const check = watcher?.([given, step.saved.map(({ tensor }) => tensor)], false);
    const found = (backward instanceof Region ? regionBackward(backward) : backward)?.(...given) ?? [];
    check?.(found);
    step.inputs.forEach((edge, place) => {
      const gradient = found[place];
      if (!edge || !gradient) return;
      send(
        edge,
        gradient,
        gradient instanceof Tensor && !step.sharesGradients && isOwned(gradient, found, shared),
      );
    });
  } catch (error) {
    throw named(`in the derivative of ${step.name}`, error, true);
  }
}

type Send = (edge: Edge, gradient: Tensor | Patch, isOwned: boolean) => void;

/** The gradient of each wanted edge that has one. If a saved tensor has changed, it throws before it frees anything. */
export function runBackward(pass: Pass): Map<Edge, GradientSum> {
  const steps = stepsOf(pass);
  steps.forEach(checkUsable);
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
    if (isWanted(edge)) answers.set(edge, edge.step ? new GradientSum(edge).add(sum.share(), false) : sum);
    return sum;
  };

  withRecording(pass.createGraph, () => {
    pass.roots.forEach((edge, place) => send(edge, pass.gradients[place], false));
    for (const step of steps) {
      const arrived = step.results.map(finish);
      // A hook or a custom function is anybody's code, and may have changed something meanwhile.
      checkUsable(step);
      if (arrived.some(Boolean)) runStep(step, arrived, send);
      if (!pass.retainGraph) step.free();
    }
    for (const edge of sums.keys()) if (isWanted(edge)) finish(edge);
  });
  return answers;
}
