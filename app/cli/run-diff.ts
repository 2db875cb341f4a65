// `kindling diff`: takes its own options apart from those of the readers, and gives what to print.
import { parseTolerance } from "../protocol/checkpoint-comparison.ts";
import type { Engine, EnginePayload } from "../protocol/engine.ts";
import { Failure } from "../protocol/failure.ts";

/** An option that is given twice comes as a list, and one that looks like a whole number as a number. */
function textOf(name: string, given: unknown): string {
  if (Array.isArray(given)) throw new Failure("UNKNOWN_OPTION", `--${name} is given more than once`);
  return String(given);
}

function toleranceOf(name: string, given: unknown): number {
  const value = parseTolerance(textOf(name, given));
  if (value !== undefined) return value;
  throw new Failure("UNKNOWN_OPTION", `--${name} takes a number, zero or more, not "${textOf(name, given)}"`);
}

export async function runDiff(
  engine: Engine,
  job: EnginePayload<"file/diff">,
  flags: string[],
): Promise<string> {
  const { atol = 0, rtol = 0, prefix, ...options } = job.options;
  const settings = {
    tolerance: { absolute: toleranceOf("atol", atol), relative: toleranceOf("rtol", rtol) },
    prefix: prefix === undefined ? undefined : textOf("prefix", prefix).replace(/\.?$/, "."),
  };
  const [rows, write] = await Promise.all([
    engine.request("file/diff", { ...job, options, settings }),
    flags.includes("--json")
      ? import("./diff-json.ts").then(({ diffJson }) => diffJson)
      : import("./diff-files.ts").then(({ diffReport }) => diffReport),
  ]);
  const isUsed = rows?.some(
    ({ renaming }) =>
      renaming?.skipped?.some(([run = ""]) => run.includes(settings.prefix!)) ||
      renaming?.rivalry?.why === "asked",
  );
  if (settings.prefix !== undefined && !isUsed)
    throw new Failure(
      "UNKNOWN_OPTION",
      `no names under "${settings.prefix}" are left to match the other file's`,
    );
  const { report, exitCode } = write(rows, {
    ...settings,
    isInOrder: flags.includes("--in-order"),
    isValuesOnly: flags.includes("--values-only"),
  });
  process.exitCode = exitCode;
  return report;
}
