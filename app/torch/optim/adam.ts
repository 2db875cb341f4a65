import { valuesByName, type ByName } from "../declaration/binding.ts";
import { naming } from "../declaration/naming.ts";
import { flag, optional } from "../declaration/parameters.ts";
import type { ParameterList } from "../declaration/signatures.ts";
import { asType, onDevice } from "../elements/copy.ts";
import { NO_DIMENSIONS } from "../layout/shape.ts";
import { entry } from "../native/entry.ts";
import { Tensor, allocate, describe } from "../tensor.ts";
import { Optimizer, UPDATER, type Params, type Update, runningValues, updating } from "./optimizer.ts";
import { MAXIMIZE, RATE, decayRates, settingsOf, size, type Given, type Settings } from "./settings.ts";
import type { StateDict } from "./state-dict.ts";

const adamStep = entry(
  "adamStep",
  `Tensor! parameter, Tensor gradient, Tensor! mean, Tensor! square, Tensor!? largestSquare,
  Tensor! steps, float rate, float beta1, float beta2, float eps, float decay, bool isDecoupled,
  bool maximize`,
);

const LEADING = [
  RATE,
  optional(decayRates("betas"), Object.freeze([0.9, 0.999])),
  optional(size("eps"), 1e-8),
] as const;
const TRAILING = [optional(flag("amsgrad"), false), MAXIMIZE] as const;
const ADAM = [
  ...LEADING,
  optional(size("weightDecay"), 0),
  ...TRAILING,
  optional(flag("decoupledWeightDecay"), false),
] as const;
const ADAM_W = [...LEADING, optional(size("weightDecay"), 0.01), ...TRAILING] as const;

function stepCount(given: unknown): Tensor {
  if (given == null) return allocate(NO_DIMENSIONS, "float64", "cpu", true);
  if (given instanceof Tensor && given.numel() === 1) return onDevice(asType(given, "float64"), "cpu");
  throw new TypeError(`expected a parameter's step to be one number, but got ${describe(given)}`);
}

function updater(settings: ByName<typeof ADAM_W>, isDecoupled: boolean): Update {
  const { lr, betas, eps, weightDecay, amsgrad, maximize } = settings;
  return (parameter, gradient, state) =>
    updating(parameter, gradient, (values, slopes) => {
      const steps = (state.step = stepCount(state.step));
      const mean = runningValues(state, "exp_avg", values);
      const square = runningValues(state, "exp_avg_sq", values);
      const largest = amsgrad ? runningValues(state, "max_exp_avg_sq", values) : null;
      adamStep(
        values,
        slopes,
        mean,
        square,
        largest,
        steps,
        lr,
        betas[0],
        betas[1],
        eps,
        weightDecay,
        isDecoupled,
        maximize,
      );
    });
}

type AdamArguments<List extends ParameterList> = [
  params: Params,
  lr?: Given<List, number>,
  betas?: Given<List, readonly number[]>,
  eps?: Given<List, number>,
  weightDecay?: Given<List, number>,
  amsgrad?: Given<List, boolean>,
  maximize?: Given<List, boolean>,
];

export class Adam extends Optimizer {
  constructor(...[params, ...settings]: AdamArguments<typeof ADAM>) {
    super(
      params,
      naming("Adam", () => valuesByName(ADAM, settings)),
    );
  }

  /** @internal */
  override [UPDATER](group: Settings): Update {
    const settings = settingsOf(ADAM, group);
    return updater(settings, settings.decoupledWeightDecay);
  }
}

export class AdamW extends Optimizer {
  constructor(...[params, ...settings]: AdamArguments<typeof ADAM_W>) {
    super(
      params,
      naming("AdamW", () => valuesByName(ADAM_W, settings)),
    );
  }

  /** @internal */
  override [UPDATER](group: Settings): Update {
    return updater(settingsOf(ADAM_W, group), true);
  }

  /** @internal As in PyTorch, each group says that its decay is decoupled, so that `Adam` resumes it rightly too. */
  override stateDict(): StateDict {
    const written = super.stateDict();
    for (const group of written.param_groups) group.decoupled_weight_decay = true;
    return written;
  }
}
