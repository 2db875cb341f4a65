import { valuesByName } from "../declaration/binding.ts";
import { naming } from "../declaration/naming.ts";
import { flag, optional, real } from "../declaration/parameters.ts";
import { entry } from "../native/entry.ts";
import { Optimizer, UPDATER, type Params, type Update, runningValues, updating } from "./optimizer.ts";
import { MAXIMIZE, RATE, settingsOf, size, type Given, type Settings } from "./settings.ts";

const sgdStep = entry(
  "sgdStep",
  `Tensor! parameter, Tensor gradient, Tensor!? velocity, float rate, float momentum, float dampening,
  float decay, bool nesterov, bool maximize, bool isFirst`,
);

const SETTINGS = [
  RATE,
  optional(size("momentum"), 0),
  optional(real("dampening"), 0),
  optional(size("weightDecay"), 0),
  optional(flag("nesterov"), false),
  MAXIMIZE,
] as const;

type SgdArguments = [
  params: Params,
  lr?: Given<typeof SETTINGS, number>,
  momentum?: Given<typeof SETTINGS, number>,
  dampening?: Given<typeof SETTINGS, number>,
  weightDecay?: Given<typeof SETTINGS, number>,
  nesterov?: Given<typeof SETTINGS, boolean>,
  maximize?: Given<typeof SETTINGS, boolean>,
];

export class SGD extends Optimizer {
  constructor(...[params, ...settings]: SgdArguments) {
    super(
      params,
      naming("SGD", () => valuesByName(SETTINGS, settings)),
    );
  }

  /** @internal */
  override [UPDATER](group: Settings): Update {
    const { lr, momentum, dampening, weightDecay, nesterov, maximize } = settingsOf(SETTINGS, group);
    if (nesterov && (momentum === 0 || dampening !== 0))
      throw new RangeError("nesterov needs a momentum above 0, and no dampening");
    return (parameter, gradient, state) =>
      updating(parameter, gradient, (values, slopes) => {
        const isFirst = !state.momentum_buffer;
        const velocity = momentum === 0 ? null : runningValues(state, "momentum_buffer", values);
        sgdStep(values, slopes, velocity, lr, momentum, dampening, weightDecay, nesterov, maximize, isFirst);
      });
  }
}
