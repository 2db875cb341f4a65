// Makes series of the arguments of `plot` and `scatter`.
import { MAX_SERIES } from "../../protocol/figure.ts";
import { isPlainObject } from "../../torch/members.ts";
import { describe } from "../../torch/tensor.ts";
import type { PublicTensor } from "../../torch/methods.ts";
import { CHART_OPTIONS, type Read, readOptions, SCATTER_OPTIONS } from "./options.ts";
import {
  columnsOf,
  isValues,
  type Named,
  namedIn,
  relabelled,
  snapshot,
  tensorOf,
  vectorOf,
} from "./values.ts";

export type SeriesKind = "line" | "scatter";
export type SeriesOptions = Read<typeof SCATTER_OPTIONS>;

interface Given extends Named {
  readonly x?: PublicTensor;
  readonly shades?: PublicTensor;
}

/** An object is data when it holds only tensors and arrays, and some name in it is not an option's. */
function isOptions(value: unknown, readers: object): boolean {
  if (!isPlainObject(value)) return value === undefined;
  return (
    !Object.values(value).every(isValues) || Object.keys(value).every((name) => Object.hasOwn(readers, name))
  );
}

function seriesOf(y: unknown): Named[] {
  return isPlainObject(y) ? namedIn(y, vectorOf) : columnsOf(tensorOf(y, "y"));
}

function paired(x: unknown, y: unknown): Given[] {
  const across = snapshot(vectorOf(x, "x"));
  return seriesOf(y).map(({ label, values }) => {
    if (values.numel() === across.numel()) return { label, values, x: across };
    const name = label ? JSON.stringify(label) : "y";
    throw new RangeError(`x has ${across.numel()} values, but ${name} has ${values.numel()}`);
  });
}

/** A matrix of two columns is a list of points. */
function scattered(points: unknown): Given[] {
  const pairsIn = ({ label, values }: Named): Given => {
    if (values.ndim === 1) return { label, values };
    if (values.ndim === 2 && values.sizes[1] === 2)
      return { label, x: snapshot(values.select(1, 0)), values: values.select(1, 1) };
    throw new RangeError(`expected x and y, or a matrix of two columns, but got ${describe(values)}`);
  };
  return (
    isPlainObject(points)
      ? namedIn(points, tensorOf)
      : [{ label: "", values: tensorOf(points, "the points") }]
  ).map(pairsIn);
}

function classesIn(c: PublicTensor): number[] | undefined {
  if (!Number(c.frac().eq(0).all())) return undefined;
  const distinct = c.unique() as PublicTensor;
  return distinct.numel() <= MAX_SERIES ? (distinct.tolist() as number[]) : undefined;
}

/** A few whole numbers are classes, with a series each. Any other values go through a colour map. */
function coloured(series: Given[], { c, cmap, vmin, vmax }: SeriesOptions): Given[] {
  const isMapped = (cmap ?? vmin ?? vmax) !== undefined;
  if (!c && isMapped) throw new RangeError("cmap, vmin and vmax need c, with a value for each point");
  if (!c) return series;
  const { x, values } = series.at(0) ?? {};
  if (series.length !== 1 || !x || !values) throw new RangeError("c needs one x and one y");
  if (c.numel() !== x.numel()) throw new RangeError(`x has ${x.numel()} values, but c has ${c.numel()}`);
  const classes = isMapped ? undefined : classesIn(c.double());
  if (!classes) return [{ ...series[0], shades: snapshot(c) }];
  return classes.map((each) => {
    const members = c.eq(each);
    return { label: String(each), x: x.maskedSelect(members), values: values.maskedSelect(members) };
  });
}

/** The tensors that it gives are copies. */
export function readSeries(
  kind: SeriesKind,
  given: readonly unknown[],
  earlier: SeriesOptions,
): { series: Given[]; options: SeriesOptions } {
  const readers = kind === "scatter" ? SCATTER_OPTIONS : CHART_OPTIONS;
  if (given.length > 3)
    throw new TypeError(`expected at most x, y and options, but got ${given.length} arguments`);
  const hasOptions =
    given.length === 3 ||
    (given.length === 1
      ? given[0] !== undefined && isOptions(given[0], readers)
      : given.length === 2 && (typeof given[1] === "string" || isOptions(given[1], readers)));
  const data = hasOptions ? given.slice(0, -1) : given;
  const options: SeriesOptions = readOptions(readers, hasOptions ? given.at(-1) : undefined, earlier);
  if (data.length === 0) return { series: [], options };
  const series =
    data.length === 2
      ? paired(data[0], data[1])
      : kind === "scatter"
        ? scattered(data[0])
        : seriesOf(data[0]);
  const copies = coloured(series, options).map((each) => ({
    ...each,
    values: snapshot(each.values),
  }));
  return {
    series: relabelled(copies, options.labels),
    options: { ...options, c: options.c && snapshot(options.c) },
  };
}
