import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";

const { SGD, lrScheduler } = torch.optim;
const fresh = () => SGD([torch.ones(1)], 1);

function follow(schedule, count) {
  return Array.from({ length: count }, () => {
    const [{ lr }] = schedule.optimizer.paramGroups;
    expect(schedule.getLastLr()).toEqual([lr]);
    schedule.step();
    return Number(lr.toFixed(12));
  });
}

// The rates are PyTorch's.
test.each([
  ["StepLR", [2, 0.5], [1, 1, 0.5, 0.5, 0.25, 0.25]],
  ["MultiStepLR", [[1, 3, 3], 0.5], [1, 0.5, 0.5, 0.125, 0.125, 0.125]],
  ["ExponentialLR", [0.5], [1, 0.5, 0.25, 0.125, 0.0625, 0.03125]],
  ["CosineAnnealingLR", [{ tMax: 3, etaMin: 0.2 }], [1, 0.8, 0.4, 0.2, 0.4, 0.8]],
  ["LinearLR", [0.25, 0.75, 4], [0.25, 0.375, 0.5, 0.625, 0.75, 0.75]],
  ["LambdaLR", [(epoch) => epoch / 4], [0, 0.25, 0.5, 0.75, 1, 1.25]],
])("%s sets each epoch's rate, and resumes from a state dict", (name, settings, rates) => {
  const [first, second] = [
    new lrScheduler[name](fresh(), ...settings),
    lrScheduler[name](fresh(), ...settings),
  ];
  expect(follow(first, 2)).toEqual(rates.slice(0, 2));
  second.optimizer.loadStateDict(first.optimizer.stateDict());
  second.loadStateDict(first.stateDict());
  expect([follow(first, 4), follow(second, 4)]).toEqual([rates.slice(2), rates.slice(2)]);
});

test("schedules combine, and each group has its own rate", () => {
  const optimizer = SGD([{ params: torch.ones(1) }, { params: torch.ones(1), lr: 8 }], 1);
  const schedules = [lrScheduler.ExponentialLR(optimizer, 0.5), lrScheduler.StepLR(optimizer, 1, 0.25)];
  for (const schedule of schedules) schedule.step();
  expect(schedules[1].getLastLr()).toEqual([0.125, 1]);
  expect(lrScheduler.LambdaLR(optimizer, [() => 2, () => 3]).getLastLr()).toEqual([2, 24]);
});

test("what does not fit is refused, and changes nothing", () => {
  const optimizer = fresh();
  expect(() => lrScheduler.StepLR({}, 1)).toThrow("StepLR: expected an optimiser");
  expect(() => lrScheduler.StepLR(optimizer, 0)).toThrow("stepSize to be a whole number from 1 up");
  expect(() => lrScheduler.StepLR(optimizer, 1, { lastEpoch: 3 })).toThrow("no initialLr");
  const schedule = lrScheduler.LambdaLR(optimizer, (epoch) => [0.5][epoch]);
  expect(() => schedule.step()).toThrow("the result of lrLambda");
  expect([schedule.lastEpoch, optimizer.paramGroups[0].lr]).toEqual([0, 0.5]);
  expect(() => lrScheduler.StepLR(fresh(), 1).loadStateDict(schedule.stateDict())).toThrow(
    "has no step_size",
  );
  optimizer.addParamGroup({ params: torch.ones(1) });
  expect(() => schedule.step()).toThrow("made for 1 parameter groups");
});
