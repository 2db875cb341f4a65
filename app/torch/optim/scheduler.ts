// What all schedules of the learning rate share.
import { valuesByName, valuesOf } from "../declaration/binding.ts";
import { naming } from "../declaration/naming.ts";
import { REFUSED, kind, optional, readList, wholeFrom } from "../declaration/parameters.ts";
import type { ParameterList } from "../declaration/signatures.ts";
import { snakeCase } from "../declaration/spelling.ts";
import { isPlainObject } from "../members.ts";
import { describe } from "../tensor.ts";
import { Optimizer } from "./optimizer.ts";
import { savedAsPython } from "./python-types.ts";
import { size, type Settings } from "./settings.ts";

export const LAST_EPOCH = optional(wholeFrom(-1)("lastEpoch"), -1);

/** One group's situation when its rate is to be set. */
export interface Moment {
  readonly epoch: number;
  readonly rate: number;
  readonly baseRate: number;
  readonly group: number;
  /** Whether the schedule is being made. The rate of a resumed optimiser is right already. */
  readonly isFirst: boolean;
}

export interface Schedule {
  /** The last is `LAST_EPOCH`. */
  readonly parameters: ParameterList;
  readonly check?: (settings: Settings, groups: number) => void;
  readonly rate: (settings: Settings, moment: Moment) => number;
}

const keyOf = (name: string): string => (name === "tMax" ? "T_max" : snakeCase(name));

/** Functions cannot be saved. */
const isSaved = ({ name }: { name: string }): boolean => name !== "lrLambda" && name !== "lastEpoch";

export class Scheduler {
  /** The optimiser whose rates are set. */
  readonly optimizer: Optimizer;
  /** How many steps have been taken. */
  lastEpoch: number;
  /** Each group's rate before any schedule changed it. */
  baseLrs: number[];
  readonly #schedule: Schedule;
  #settings: Settings;
  #rates: number[] = [];

  constructor(schedule: Schedule, optimizer: Optimizer, args: readonly unknown[]) {
    if (!(optimizer instanceof Optimizer))
      throw new TypeError(`expected an optimiser, but got ${describe(optimizer)}`);
    const settings: Settings = valuesByName(schedule.parameters, args);
    const groups = optimizer.paramGroups;
    schedule.check?.(settings, groups.length);
    [this.optimizer, this.#schedule, this.#settings] = [optimizer, schedule, settings];
    this.lastEpoch = settings.lastEpoch as number;
    if (this.lastEpoch >= 0 && groups.some(({ initialLr }) => initialLr === undefined))
      throw new RangeError(
        "lastEpoch resumes a schedule, but a group has no initialLr; load the optimiser's state first",
      );
    this.baseLrs = groups.map((group) => valuesOf([size("lr")], [group.initialLr ?? group.lr])[0]);
    this.#advance(true);
    groups.forEach((group, place) => (group.initialLr = this.baseLrs[place]));
  }

  /** Sets each group's `lr` for the next epoch. Call it after the optimiser's `step`. */
  step(): void;
  step(...args: unknown[]): void {
    naming("step", () => {
      if (args.length > 0) throw new TypeError(`expected no arguments, but got ${describe(args)}`);
      this.#advance(false);
    });
  }

  /** The rates that were last set, one for each group. */
  getLastLr(): number[] {
    return [...this.#rates];
  }

  /** The schedule's settings and progress, under PyTorch's keys. Functions are left out. */
  stateDict(): Record<string, unknown> {
    const settings = this.#schedule.parameters.filter(isSaved).map(({ name }): [string, unknown] => {
      const value = this.#settings[name];
      return [keyOf(name), isPlainObject(value) ? savedAsPython("collections.Counter", { ...value }) : value];
    });
    // PyTorch needs an entry for each group's function, and has None for one without a state of its own.
    if ("lrLambda" in this.#settings) settings.push(["lr_lambdas", this.baseLrs.map(() => null)]);
    return {
      ...Object.fromEntries(settings),
      base_lrs: [...this.baseLrs],
      last_epoch: this.lastEpoch,
      _step_count: this.lastEpoch + 1,
      _last_lr: this.getLastLr(),
    };
  }

  /** Resumes from a state dict. The rates themselves are in the optimiser's, so load that too, after making the schedule. */
  loadStateDict(stateDict: object): void {
    naming("loadStateDict", () => {
      if (!isPlainObject(stateDict))
        throw new TypeError(`expected a schedule's state dict, but got ${describe(stateDict)}`);
      const count = this.baseLrs.length;
      const rates = kind<number[], number[]>(`${count} rates`, (argument) => {
        const list = readList(argument, size("lr").read);
        return list !== REFUSED && list.length === count ? list : REFUSED;
      });
      const saved = this.#schedule.parameters.filter(isSaved);
      const lacking = saved.find(({ name }) => !(keyOf(name) in stateDict));
      if (lacking)
        throw new TypeError(
          `the state has no ${keyOf(lacking.name)}, so it belongs to another kind of schedule`,
        );
      const given = Object.fromEntries(saved.map(({ name }) => [name, stateDict[keyOf(name)]]));
      const settings = { ...this.#settings, ...valuesByName(saved, [given]) };
      [this.lastEpoch, this.baseLrs, this.#rates] = valuesOf(
        [wholeFrom(0)("last_epoch"), rates("base_lrs"), rates("_last_lr")],
        [stateDict.last_epoch, stateDict.base_lrs, stateDict._last_lr],
      );
      this.#settings = settings;
    });
  }

  /** Nothing changes unless every rate is sound. */
  #advance(isFirst: boolean): void {
    const [groups, epoch] = [this.optimizer.paramGroups, this.lastEpoch + 1];
    if (groups.length !== this.baseLrs.length)
      throw new RangeError(
        `the schedule was made for ${this.baseLrs.length} parameter groups, but there are ${groups.length}; make a new one`,
      );
    this.#rates = groups.map(({ lr }, group) => {
      const moment = { epoch, rate: lr, baseRate: this.baseLrs[group], group, isFirst };
      return valuesOf([size("lr")], [this.#schedule.rate(this.#settings, moment)])[0];
    });
    this.lastEpoch = epoch;
    groups.forEach((group, place) => (group.lr = this.#rates[place]));
  }
}
