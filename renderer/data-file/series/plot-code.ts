// A cell that computes and plots what the plot of a run shows.
import { isMeasured } from "../../../app/protocol/comparison-totals.ts";
import type { DataFile, TensorMember } from "../../../app/protocol/data-file.ts";
import { literal } from "../../../app/protocol/plain-text.ts";
import type { Run } from "../../../app/protocol/series.ts";
import { enclosed } from "../../documents/enclosed-code.ts";
import { DIFFERENCE_CODE, STATISTICS_CODE } from "../../documents/figures-code.ts";
import { type Measure, VALUE } from "./measures.ts";
import type { Point } from "./points.ts";
import type { Plotted } from "./series-store.ts";
import { stepsCode } from "./steps-code.ts";

export interface PlotSettings {
  readonly file: DataFile;
  readonly run: Run;
  readonly points: readonly Point[];
  readonly plotted: Plotted;
  /** What the subject has at the step on show. */
  readonly tensors: readonly TensorMember[];
  readonly measure: Measure;
  readonly isLog: boolean;
}

const NAMED_TENSORS = `function namedTensors(value, name = "") {
  if (torch.isTensor(value)) return [[name, value]];
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return [];
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return entries.flatMap(([key, inner]) => namedTensors(inner, name ? \`\${name}.\${key}\` : \`\${key}\`));
}`;

function pickCode({ subject }: Plotted, tensors: readonly TensorMember[]): string[] {
  if ("accessor" in subject) return [`const pick = (data) => [data${subject.accessor}];`];
  // No walk finds attributes.
  if (tensors.some(({ isAttribute }) => isAttribute))
    return ["const pick = (data) => [", ...tensors.map(({ accessor }) => `  data${accessor},`), "];"];
  const tests = [
    ...(subject.group ? [`name.startsWith(${literal(`${subject.group}.`)})`] : []),
    ...(tensors.some(isMeasured)
      ? ["/float|complex/.test(t.dtype)", "(t.ndim > 0 || !/(^|[._])step$/.test(name))"]
      : []),
  ];
  return [
    NAMED_TENSORS,
    "const pick = (data) =>\n  namedTensors(data)",
    ...(tests.length > 0 ? [`    .filter(([name, t]) => ${tests.join(" && ")})`] : []),
    "    .sort(([a], [b]) => a.localeCompare(b))",
    "    .map(([name, t]) => t);",
  ];
}

function loopCode({ plotted, tensors, measure }: PlotSettings): string[] {
  const { subject } = plotted;
  const { origin, key } = measure;
  if (measure === VALUE && !("group" in subject)) {
    return [
      `const values = checkpoints.map(([step, load]) => (load ? Number(load()${subject.accessor}) : NaN));`,
    ];
  }
  const figure = origin
    ? `differenceOf(before.flatMap((a, at) => compare(a, tensors[at]))).${key}`
    : `Number(statisticsOf(tensors).${key})`;
  return [
    ...pickCode(plotted, tensors),
    origin ? DIFFERENCE_CODE : STATISTICS_CODE,
    `const measure = (tensors${origin ? ", before" : ""}) => ${figure};`,
    "const values = [];",
    ...(origin
      ? ["const shapesOf = (tensors) => JSON.stringify(tensors.map((t) => t.shape));", "let before;"]
      : []),
    "for (const [step, load] of progress(checkpoints)) {",
    "  const tensors = load && pick(load());",
    ...(origin === "first" ? ["  before ??= tensors;"] : []),
    origin
      ? "  const isAlike = tensors && before && shapesOf(tensors) === shapesOf(before);\n  values.push(isAlike ? measure(tensors, before) : NaN);"
      : "  values.push(tensors ? measure(tensors) : NaN);",
    ...(origin === "previous" ? ["  before = tensors;"] : []),
    "}",
  ];
}

/** The cell declares two variables, whose names `nameFor` may change, and keeps the rest to itself. */
export function plotCode(settings: PlotSettings, nameFor: (wanted: string) => string): string {
  const { file, run, points, plotted, measure, isLog } = settings;
  const drawn = points.filter(({ state }) => state !== "gap");
  const needed = new Set(drawn.flatMap(({ step, from }) => [step.stepId, from?.stepId]));
  const steps = run.steps.filter(({ isGone }) => !isGone);
  const labels = {
    title: plotted.name,
    xlabel: run.unit,
    ylabel: measure.label,
    ...(isLog && { yscale: "log" }),
  };
  const options = Object.entries(labels).map(([name, text]) => `${name}: ${literal(text)}`);
  const body = [
    ...stepsCode(file, steps, ({ stepId }) => needed.has(stepId)),
    ...loopCode(settings),
    "return [checkpoints.map(([step]) => step), values];",
  ];
  const names = ["steps", "values"].map(nameFor).join(", ");
  return `${enclosed(`[${names}]`, body)}\nplot(${names}, { ${options.join(", ")} });`;
}
