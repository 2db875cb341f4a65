// What is under `torch.optim.lrScheduler`. As in PyTorch, most start from the present rate, so that they can be combined.
import { callableWith, type Callable } from "../classes/callable.ts";
import { valuesOf, type ByName } from "../declaration/binding.ts";
import { named } from "../declaration/naming.ts";
import { REFUSED, kind, optional, readList, readWhole, wholeFrom } from "../declaration/parameters.ts";
import type { ParameterList } from "../declaration/signatures.ts";
import { isPlainObject } from "../members.ts";
import type { Optimizer } from "./optimizer.ts";
import { LAST_EPOCH, Scheduler, type Moment, type Schedule } from "./scheduler.ts";
import { size } from "./settings.ts";

type Kind<Settings extends unknown[]> = Callable<Scheduler, [optimizer: Optimizer, ...settings: Settings]>;

/** What may stand at a setting's position: its value, or the rest of the settings by name. */
type Given<Names extends string, Value = number> =
  | Value
  | {
      [Name in Names | "lastEpoch"]?: Name extends "milestones"
        ? readonly number[]
        : Name extends "lrLambda"
          ? Factor | readonly Factor[]
          : number;
    };

function schedule<const List extends ParameterList>(
  name: string,
  parameters: List,
  rate: (settings: ByName<List>, moment: Moment) => number,
  check?: (settings: ByName<List>, groups: number) => void,
): Kind<unknown[]> {
  const declared = { parameters: [...parameters, LAST_EPOCH], rate, check } as unknown as Schedule;
  return callableWith(
    name,
    class extends Scheduler {
      constructor(optimizer: Optimizer, ...args: unknown[]) {
        try {
          super(declared, optimizer, args);
        } catch (error) {
          throw named(name, error);
        }
      }
    },
  );
}

const GAMMA = optional(size("gamma"), 0.1);

/** How often each epoch is listed, which is also how a state dict holds them. */
const MILESTONES = kind<readonly number[], Record<number, number>>(
  "an array of whole numbers",
  (argument) => {
    if (argument instanceof Map || isPlainObject(argument)) {
      const pairs =
        argument instanceof Map ? [...(argument as Map<unknown, unknown>)] : Object.entries(argument);
      const counts = pairs.map(([epoch, count]) => [Number(epoch), Number(count)] as const);
      return counts.flat().every(Number.isInteger) ? Object.fromEntries(counts) : REFUSED;
    }
    const epochs = readList(argument, readWhole);
    if (epochs === REFUSED) return REFUSED;
    return Object.fromEntries(
      epochs.map((epoch) => [epoch, epochs.filter((other) => other === epoch).length]),
    );
  },
)("milestones");

type Factor = (epoch: number) => number;

const FACTORS = kind<Factor | readonly Factor[], Factor | Factor[]>(
  "a function, or one for each group",
  (argument) =>
    [argument].flat().every((each) => typeof each === "function") ? (argument as Factor | Factor[]) : REFUSED,
)("lrLambda");

const share = (allowsZero: boolean): ReturnType<typeof kind<number, number>> =>
  kind<number, number>(`a number ${allowsZero ? "from 0" : "above 0 and up"} to 1`, (argument) =>
    typeof argument === "number" && argument <= 1 && (allowsZero ? argument >= 0 : argument > 0)
      ? argument
      : REFUSED,
  );

/**
 * Multiplies the rate by `gamma` every `stepSize` epochs: `StepLR(optimizer, stepSize, gamma = 0.1)`. Every schedule takes
 * `lastEpoch = -1` last, and `new` is optional.
 * @example const schedule = torch.optim.lrScheduler.StepLR(torch.optim.SGD([torch.ones(1)], 1), 2); schedule.step(); schedule.step(); schedule.getLastLr() // [0.1]
 */
export const StepLR: Kind<
  [stepSize: Given<"stepSize" | "gamma">, gamma?: Given<"gamma">, lastEpoch?: Given<never>]
> = schedule("StepLR", [wholeFrom(1)("stepSize"), GAMMA], ({ stepSize, gamma }, { epoch, rate }) =>
  epoch > 0 && epoch % stepSize === 0 ? rate * gamma : rate,
);

/** Multiplies the rate by `gamma` at each of some epochs: `MultiStepLR(optimizer, milestones, gamma = 0.1)`. */
export const MultiStepLR: Kind<
  [
    milestones: Given<"milestones" | "gamma", readonly number[]>,
    gamma?: Given<"gamma">,
    lastEpoch?: Given<never>,
  ]
> = schedule(
  "MultiStepLR",
  [MILESTONES, GAMMA],
  ({ milestones, gamma }, { epoch, rate }) => rate * gamma ** (milestones[epoch] ?? 0),
);

/** Multiplies the rate by `gamma` in every epoch: `ExponentialLR(optimizer, gamma)`. */
export const ExponentialLR: Kind<[gamma: Given<"gamma">, lastEpoch?: Given<never>]> = schedule(
  "ExponentialLR",
  [size("gamma")],
  ({ gamma }, { rate, isFirst }) => (isFirst ? rate : rate * gamma),
);

/** Lowers the rate to `etaMin` along half a cosine of `tMax` epochs, and then raises it again: `CosineAnnealingLR(optimizer, tMax, etaMin = 0)`. */
export const CosineAnnealingLR: Kind<
  [tMax: Given<"tMax" | "etaMin">, etaMin?: Given<"etaMin">, lastEpoch?: Given<never>]
> = schedule(
  "CosineAnnealingLR",
  [wholeFrom(1)("tMax"), optional(size("etaMin"), 0)],
  ({ tMax, etaMin }, { epoch, rate, baseRate, isFirst }) => {
    if (isFirst) return rate;
    const height = (at: number): number => (1 + Math.cos((Math.PI * at) / tMax)) / 2;
    // The last height was 0, so there is no ratio to it.
    if ((epoch - 1 - tMax) % (2 * tMax) === 0) return rate + (baseRate - etaMin) * height(epoch);
    return (height(epoch) / height(epoch - 1)) * (rate - etaMin) + etaMin;
  },
);

/**
 * Sets the rate to its first value times a function of the epoch: `LambdaLR(optimizer, lrLambda)`. An array gives each group its own.
 * @example torch.optim.lrScheduler.LambdaLR(torch.optim.SGD([torch.ones(1)], 2), (epoch) => (epoch + 1) / 10).getLastLr() // [0.2]
 */
export const LambdaLR: Kind<
  [lrLambda: Given<"lrLambda", Factor | readonly Factor[]>, lastEpoch?: Given<never>]
> = schedule(
  "LambdaLR",
  [FACTORS],
  ({ lrLambda }, { epoch, baseRate, group }) => {
    const factor = (Array.isArray(lrLambda) ? lrLambda[group] : lrLambda)(epoch);
    return baseRate * valuesOf([size("the result of lrLambda")], [factor])[0];
  },
  ({ lrLambda }, groups) => {
    if (Array.isArray(lrLambda) && lrLambda.length !== groups)
      throw new RangeError(`expected a function for each of ${groups} groups, but got ${lrLambda.length}`);
  },
);

/** Scales the rate by a factor that moves in a line, as for a warm-up: `LinearLR(optimizer, startFactor = 1 / 3, endFactor = 1, totalIters = 5)`. */
export const LinearLR: Kind<
  [
    startFactor?: Given<"startFactor" | "endFactor" | "totalIters">,
    endFactor?: Given<"endFactor" | "totalIters">,
    totalIters?: Given<"totalIters">,
    lastEpoch?: Given<never>,
  ]
> = schedule(
  "LinearLR",
  [
    optional(share(false)("startFactor"), 1 / 3),
    optional(share(true)("endFactor"), 1),
    optional(wholeFrom(0)("totalIters"), 5),
  ],
  ({ startFactor, endFactor, totalIters }, { epoch, rate, isFirst }) => {
    if (epoch === 0) return rate * startFactor;
    if (isFirst || epoch > totalIters) return rate;
    const factor = (at: number): number => startFactor * (totalIters - at) + endFactor * at;
    return (rate * factor(epoch)) / factor(epoch - 1);
  },
);
