// Code for `checkpoints`: each step's number, and a function that loads it, or null for one that is left out.
import type { DataFile } from "../../../app/protocol/data-file.ts";
import { literal } from "../../../app/protocol/plain-text.ts";
import type { Step } from "../../../app/protocol/series.ts";
import { loadCodeOf, optionsCode } from "../../state/data-tab.ts";

/** Up to this many get a line each, whose path follows the notebook to another folder. */
const MOST_LISTED = 20;

/** Code for the path of `step`, if the paths differ in that number alone. */
function pathCode(steps: readonly Step[]): string | undefined {
  const { path, number } = steps[0];
  for (const { 0: digits, index } of path.matchAll(/\d+/g)) {
    if (Number(digits) !== number) continue;
    const [start, end] = [path.slice(0, index), path.slice(index + digits.length)];
    const width = /^0\d/.test(digits) ? digits.length : 0;
    if (steps.every((step) => step.path === start + String(step.number).padStart(width, "0") + end))
      return `${literal(start)} + ${width ? `String(step).padStart(${width}, "0")` : "step"}${end && ` + ${literal(end)}`}`;
  }
  return undefined;
}

function numbersCode(steps: readonly Step[]): string {
  const numbers = steps.map(({ number }) => number);
  const stride = numbers[1] - numbers[0];
  const isEven =
    numbers.length > MOST_LISTED && numbers.every((each, at) => each === numbers[0] + at * stride);
  return isEven
    ? `Array.from({ length: ${numbers.length} }, (_, at) => ${numbers[0]} + at * ${stride})`
    : `[${numbers.join(", ")}]`;
}

export function stepsCode(
  { options }: DataFile,
  steps: readonly Step[],
  isRead: (step: Step) => boolean,
): string[] {
  const path = steps.length > MOST_LISTED ? pathCode(steps) : undefined;
  if (path === undefined) {
    const loadOf = (step: Step): string =>
      isRead(step) ? `() => ${loadCodeOf({ options, path: step.path })}` : "null";
    return ["const checkpoints = [", ...steps.map((step) => `  [${step.number}, ${loadOf(step)}],`), "];"];
  }
  const gaps = steps.filter((step) => !isRead(step));
  const unless = gaps.length > 0 ? `${numbersCode(gaps)}.includes(step) ? null : ` : "";
  return [
    `const checkpoints = ${numbersCode(steps)}.map((step) => [`,
    "  step,",
    `  ${unless}() => torch.load(${path}${optionsCode(options)}),`,
    "]);",
  ];
}
