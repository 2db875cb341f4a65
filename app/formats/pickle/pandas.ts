// pandas' frames as objects of columns, and its series as one column. Any form that is not known here stays the objects
// that it was pickled as.
import { toList } from "../../torch/elements/read.ts";
import { positions } from "../../torch/layout/shape.ts";
import { isObject } from "../../torch/members.ts";
import { select } from "../../torch/operations/views.ts";
import { Tensor } from "../../torch/tensor.ts";
import { withKeyKinds } from "../dictionaries.ts";
import { ATTRIBUTES } from "../members.ts";
import { withLabels } from "../labels.ts";
import { argumentsOf, attributesOf, classOf, isCount, listIn } from "./instances.ts";
import { itemsIn, valuesOf } from "./pandas-arrays.ts";

interface Block {
  /** A row for each of its columns, or a lone column. */
  readonly values: unknown;
  /** The places of its columns in the frame. */
  readonly places: unknown;
}

/** A manager is made from its blocks and axes since pandas 1.3. Before that, and for a series, they are its state. */
function partsOf(manager: unknown): [axes: unknown[], blocks: Block[]] {
  const [blocks, axes] = argumentsOf(manager);
  if (axes !== undefined)
    return [
      listIn(axes),
      listIn(blocks)
        .map(argumentsOf)
        .map(([values, places]) => ({ values, places })),
    ];
  const state = attributesOf(attributesOf(listIn(attributesOf(manager).__state__)[3])["0.14.1"]);
  return [
    listIn(state.axes),
    listIn(state.blocks)
      .map(attributesOf)
      .map(({ values, mgr_locs: places }) => ({ values, places })),
  ];
}

function placesIn(places: unknown, count: number): unknown[] {
  if (places instanceof Tensor) return places.numel() <= count ? listIn(toList(places)) : [];
  const [start, stop, step = 1] = argumentsOf(places).map((part) =>
    part === null ? undefined : Number(part),
  );
  const length = Math.ceil(((stop ?? -1) - (start ?? 0)) / step);
  return isCount(length) && length <= count
    ? positions(length).map((index) => (start ?? 0) + index * step)
    : [];
}

/** NumPy's arrays and pandas' dates have a row for each column. Its other arrays are one column. */
function columnsOf({ values: given }: Block, count: number): unknown[] {
  const values = valuesOf(given);
  if (values instanceof Tensor && values.ndim === 2) {
    const attributes = Object.entries(attributesOf(Reflect.get(values, ATTRIBUTES)));
    const rows = values.sizes[0] === count ? positions(count).map((row) => select(values, 0, row)) : [];
    return attributes.length > 0 ? rows.map((row) => withLabels(row, { attributes })) : rows;
  }
  if (!Array.isArray(given)) return [values];
  return given.length === 0 ? positions(count).map(() => []) : given;
}

/** The labels along an axis. A range stays its start, stop and step, and several levels are a list. */
function labelsOf(index: unknown): { labels: unknown; name: unknown } {
  const {
    name,
    names,
    data,
    start,
    stop,
    step,
    levels,
    codes,
    labels = codes,
  } = attributesOf(argumentsOf(index)[1]);
  if (levels === undefined)
    return { labels: data === undefined ? { start, stop, step } : valuesOf(data), name };
  const perLevel = listIn(levels).map((level, place) => {
    const items = itemsIn(labelsOf(level).labels);
    return itemsIn(listIn(labels)[place]).map((code) => items[code as number] ?? null);
  });
  return { labels: { levels: perLevel }, name: names };
}

const nameOf = (label: unknown): string =>
  Array.isArray(label) ? label.map(nameOf).join(".") : isObject(label) ? "" : String(label);

/** The names in several levels are joined with dots. */
function namesOf(index: unknown, most: number): string[] {
  const { labels } = labelsOf(index);
  const { start, stop, step, levels } = attributesOf(labels);
  if (start !== undefined) {
    const length = Math.ceil((Number(stop) - Number(start)) / Number(step));
    return positions(isCount(length) && length <= most ? length : 0).map((place) =>
      String(Number(start) + place * Number(step)),
    );
  }
  const lists = Array.isArray(levels) ? levels.map(listIn) : [itemsIn(labels)];
  return (lists.at(0) ?? []).map((_, place) => nameOf(lists.map((list) => list[place])));
}

/** An index that only counts the rows is left out. */
function withIndex<Value extends object>(
  value: Value,
  index: unknown,
  others: Record<string, unknown>,
): Value {
  const { labels, name } = labelsOf(index);
  const { start, step } = attributesOf(labels);
  const all = { index: start === 0 && step === 1 ? null : labels, index_name: name, ...others };
  const attributes = Object.entries(all).filter(([, attribute]) => attribute != null);
  return attributes.length > 0 ? withLabels(value, { attributes }) : value;
}

const MOST_COLUMNS = 1e6;

function columnsIn(columnIndex: unknown, blocks: Block[]): object | undefined {
  const names = namesOf(columnIndex, MOST_COLUMNS);
  const columns = new Map<unknown, unknown>();
  for (const block of blocks) {
    const places = placesIn(block.places, names.length - columns.size);
    const values = columnsOf(block, places.length);
    if (places.length === 0 || values.length !== places.length) return undefined;
    places.forEach((place, row) => columns.set(place, values[row]));
  }
  if (new Set(names).size < names.length || !names.every((_, place) => columns.has(place))) return undefined;
  return withKeyKinds(Object.fromEntries(names.map((name, place) => [name, columns.get(place)])));
}

export function fromPandas(value: unknown): unknown {
  const kind = /^pandas\.(?:[\w.]+\.)?(DataFrame|Series)$/.exec(classOf(value))?.[1];
  if (!kind) return undefined;
  const { _data, _mgr: manager = _data, _name, name = _name, attrs } = attributesOf(value);
  const [axes, blocks] = partsOf(manager);
  if (axes.length !== (kind === "Series" ? 1 : 2)) return undefined;
  const made = kind === "Series" ? valuesOf(blocks.at(0)?.values) : columnsIn(axes[0], blocks);
  const own = Object.keys(attributesOf(attrs)).length > 0 ? attrs : null;
  return isObject(made) ? withIndex(made, axes.at(-1), { name, attrs: own }) : undefined;
}
