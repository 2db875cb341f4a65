// A cell that computes and plots what the plot of a run shows.
import type { DataFile, TensorMember } from "../../../app/protocol/data-file.ts";
import { isComplex, isFloating } from "../../../app/protocol/dtype.ts";
import { literal } from "../../../app/protocol/plain-text.ts";
import type { Run } from "../../../app/protocol/series.ts";
import { loadCodeOf } from "../../state/data-tab.ts";
import { type Measure, VALUE } from "./measures.ts";
import type { Point } from "./points.ts";
import type { Plotted } from "./series-store.ts";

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

const SUM =
  "const sum = (items, term) => items.reduce((total, item, at) => total + Number(term(item, at)), 0);";

/** Each takes one tensor at a time to float64, so that a model is never copied whole. */
const MOMENTS = [
  "const count = sum(tensors, (t) => finite(t).numel());",
  "const mean = sum(tensors, (t) => finite(t).sum()) / count;",
];
const countOf = (test: string): string[] => [`return sum(tensors, (t) => ${test}.sum());`];
const extremeOf = (name: string): string[] => [
  `const found = tensors.filter((t) => finite(t).numel() > 0).map((t) => Number(finite(t).${name}()));`,
  `return found.length > 0 ? found.reduce((a, b) => Math.${name}(a, b)) : NaN;`,
];
const DISTANCE = "Math.sqrt(sum(before, (a, at) => apart(wide(a), wide(tensors[at])).square().sum()))";

const BODIES: Record<Measure["key"], readonly string[]> = {
  norm: ["return norm(tensors);"],
  min: extremeOf("min"),
  max: extremeOf("max"),
  mean: [...MOMENTS, "return mean;"],
  std: [
    ...MOMENTS,
    "return Math.sqrt(sum(tensors, (t) => (finite(t) - mean).square().sum()) / (count - 1));",
  ],
  zeros: countOf("wide(t).eq(0)"),
  nan: countOf("wide(t).isnan()"),
  positiveInfinity: countOf("wide(t).eq(Infinity)"),
  negativeInfinity: countOf("wide(t).eq(-Infinity)"),
  distance: [`return ${DISTANCE};`],
  relative: [`const distance = ${DISTANCE};`, "return distance === 0 ? 0 : distance / norm(before);"],
  cosine: [
    `if (!Number.isFinite(${DISTANCE})) return NaN;`,
    "const dot = sum(before, (a, at) => finite(wide(a).mul(wide(tensors[at]))).sum());",
    "return dot / norm(before) / norm(tensors);",
  ],
};

/** Of those that `lines` use, each after the ones that it uses itself. */
function helpersFor(lines: readonly string[], hasComplex: boolean, isDrift: boolean): string[] {
  const complex = isDrift
    ? "torch.stack([t.real, t.imag]).double()"
    : "t.real.double().hypot(t.imag.double())";
  const helpers = {
    apart: `// NaN equals NaN here, and an infinity equals itself.
function apart(a, b) {
  const isSame = a.eq(b).logicalOr(a.isnan().logicalAnd(b.isnan()));
  return (a - b).maskedFill(isSame, 0);
}`,
    norm: "const norm = (tensors) => Math.sqrt(sum(tensors, (t) => finite(t).square().sum()));",
    finite: "const finite = (t) => wide(t).maskedSelect(wide(t).isfinite());",
    wide: `const wide = (t) => ${hasComplex ? `(t.dtype.startsWith("complex") ? ${complex} : t.double())` : "t.double()"};`,
    sum: SUM,
  };
  return Object.entries(helpers).reduce<string[]>(
    (used, [name, code]) =>
      [...lines, ...used].some((line) => new RegExp(`(?<![.\\w])${name}\\(`).test(line))
        ? [code, ...used]
        : used,
    [],
  );
}

function pickCode({ subject }: Plotted, tensors: readonly TensorMember[]): string[] {
  if ("accessor" in subject) return [`const pick = (data) => [data${subject.accessor}];`];
  // No walk finds attributes.
  if (!("group" in subject) || tensors.some(({ isAttribute }) => isAttribute))
    return ["const pick = (data) => [", ...tensors.map(({ accessor }) => `  data${accessor},`), "];"];
  const areFloating = tensors.some(({ view }) => isFloating(view.dtype) || isComplex(view.dtype));
  const tests = [
    ...(subject.group ? [`name.startsWith(${literal(`${subject.group}.`)})`] : []),
    ...(areFloating ? ["/float|complex/.test(t.dtype)"] : []),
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
    const entry = (name: string): string => `.findLast((entry) => ${name} in entry)[${name}]`;
    const accessor = "log" in subject ? subject.log + entry(literal(subject.key)) : subject.accessor;
    return [`const values = checkpoints.map(([step, load]) => (load ? Number(load()${accessor}) : NaN));`];
  }
  const hasComplex = tensors.some(({ view }) => isComplex(view.dtype));
  return [
    ...pickCode(plotted, tensors),
    ...helpersFor(BODIES[key], hasComplex, origin !== undefined),
    `function measure(tensors${origin ? ", before" : ""}) {`,
    ...BODIES[key].map((line) => `  ${line}`),
    "}",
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

export function plotCode(settings: PlotSettings): string {
  const { file, run, points, plotted, measure, isLog } = settings;
  const drawn = points.filter(({ state }) => state !== "gap");
  const needed = new Set(drawn.flatMap(({ step, from }) => [step.stepId, from?.stepId]));
  const rows = run.steps
    .filter(({ isGone }) => !isGone)
    .map(
      (step) =>
        `  [${step.number}, ${needed.has(step.stepId) ? `() => ${loadCodeOf({ ...file, path: step.path })}` : "null"}],`,
    );
  const labels = {
    title: plotted.name,
    xlabel: run.unit,
    ylabel: measure.label,
    ...(isLog && { yscale: "log" }),
  };
  const options = Object.entries(labels).map(([name, text]) => `${name}: ${literal(text)}`);
  return [
    "const checkpoints = [",
    ...rows,
    "];",
    ...loopCode(settings),
    `plot(checkpoints.map(([step]) => step), values, { ${options.join(", ")} });`,
  ].join("\n");
}
