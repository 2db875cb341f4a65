import { expect, test } from "vitest";
import { stepsCode } from "./steps-code.ts";

test.for([
  ["even", (at) => 50 * at, (step) => `/run0/checkpoint-${step}`, 4],
  ["uneven and padded", (at) => at * at, (step) => `/a "b"/${String(step).padStart(4, "0")}/w.pt`, 4],
  ["with a loss", (at) => at, (step) => `/run/${step}-0.${99 - step}.pt`, 32],
])("the code for a long run that is %s loads each step", ([, numberAt, pathOf, lineCount]) => {
  const steps = Array.from({ length: 30 }, (_, at) => ({ number: numberAt(at), path: pathOf(numberAt(at)) }));
  const lines = stepsCode({}, steps, (step) => step !== steps[3]);
  const checkpoints = new Function("torch", `${lines.join("\n")} return checkpoints;`)({ load: String });
  expect(checkpoints.map(([number, load]) => [number, load?.()])).toEqual(
    steps.map(({ number, path }, at) => [number, at === 3 ? undefined : path]),
  );
  expect(lines).toHaveLength(lineCount);
});
