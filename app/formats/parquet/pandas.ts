// A DataFrame's index. pandas stores it as columns, unless it is a range, which is only in the metadata.
import { isPlainObject } from "../../torch/members.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { lazyRange } from "../encoded/range.ts";
import type { Footer } from "./footer.ts";
import { objectIn } from "./json.ts";

export const PANDAS = "pandas";

export interface Index {
  /** The column that labels the rows. */
  readonly name: string;
  /** Makes that column, if the file does not hold it. */
  readonly range?: () => Tensor;
}

/** Undefined for plain row numbers, and for an index of several levels, which are columns like any other. */
export function indexOf({ metadata, rows, leaves }: Footer): Index | undefined {
  const { index_columns: levels } = objectIn(metadata.get(PANDAS)?.toString());
  if (!Array.isArray(levels) || levels.length !== 1) return undefined;
  const level: unknown = levels[0];
  if (typeof level === "string") return { name: level };
  if (!isPlainObject(level) || level.kind !== "range") return undefined;
  const [start, stop, step] = [level.start, level.stop, level.step] as number[];
  // The metadata outlives a filter or a join of the table, and then counts other rows.
  if (![start, stop, step].every(Number.isSafeInteger) || Math.ceil((stop - start) / step) !== rows)
    return undefined;
  const given =
    typeof level.name === "string" || typeof level.name === "number" ? String(level.name) : undefined;
  if (given === undefined && start === 0 && step === 1) return undefined;
  const name = [given, "__index_level_0__"].find(
    (each) => each !== undefined && !leaves.some(({ path }) => path[0] === each),
  );
  return name === undefined ? undefined : { name, range: () => lazyRange(rows, start, step, "int64") };
}
