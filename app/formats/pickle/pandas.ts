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
import { decoded, fieldsOfIndex, itemsOfIndex, valuesOf, type Room } from "./pandas-arrays.ts";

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
function columnsOf({ values: given }: Block, count: number, room: Room): unknown[] {
  const values = valuesOf(given, room);
  if (values instanceof Tensor && values.ndim === 2) {
    const attributes = Object.entries(attributesOf(Reflect.get(values, ATTRIBUTES)));
    const rows = values.sizes[0] === count ? positions(count).map((row) => select(values, 0, row)) : [];
    return attributes.length > 0 ? rows.map((row) => withLabels(row, { attributes })) : rows;
  }
  if (!Array.isArray(given)) return [values];
  return given.length === 0 ? positions(count).map(() => []) : given;
}

/** The labels in each level of an index, unless those of any cannot be listed. */
function levelsOf(index: unknown, room: Room): unknown[][] | undefined {
  const { levels, codes, labels = codes } = fieldsOfIndex(index);
  const lists =
    levels === undefined
      ? [itemsOfIndex(index, room)]
      : listIn(levels).map((level, place) => decoded(listIn(labels)[place], itemsOfIndex(level, room), room));
  return lists.every((list) => list !== undefined) ? lists : undefined;
}

/** The labels along an axis. A range stays its start, stop and step, and several levels are a list. */
function labelsOf(index: unknown, room: Room): unknown {
  const { data, start, stop, step } = fieldsOfIndex(index);
  if (start !== undefined) return start === 0 && step === 1 ? null : { start, stop, step };
  if (data !== undefined) return valuesOf(data, room);
  const levels = levelsOf(index, room);
  return levels ? { levels } : index;
}

const nameOf = (label: unknown): string =>
  Array.isArray(label) ? label.map(nameOf).join(".") : isObject(label) ? "" : String(label);

/** An index that only counts the rows is left out. */
function withIndex(value: object, index: unknown, room: Room, others: Record<string, unknown>): object {
  const { name, names = name } = fieldsOfIndex(index);
  const all = { index: labelsOf(index, room), index_name: names, ...others };
  const attributes = Object.entries(all).filter(([, attribute]) => attribute != null);
  return attributes.length > 0 ? withLabels(value, { attributes }) : value;
}

const MOST_COLUMNS = 1e6;

/** The names in several levels are joined with dots. */
function columnsIn(columnIndex: unknown, blocks: Block[], room: Room): object | undefined {
  const levels = levelsOf(columnIndex, room);
  if (!levels?.length || levels[0].length > MOST_COLUMNS) return undefined;
  const names = levels[0].map((_, place) => nameOf(levels.map((level) => level[place])));
  const columns = new Map<unknown, unknown>();
  for (const block of blocks) {
    const places = placesIn(block.places, names.length - columns.size);
    const values = columnsOf(block, places.length, room);
    if (places.length === 0 || values.length !== places.length) return undefined;
    places.forEach((place, row) => columns.set(place, values[row]));
  }
  if (new Set(names).size < names.length || !names.every((_, place) => columns.has(place))) return undefined;
  return withKeyKinds(Object.fromEntries(names.map((name, place) => [name, columns.get(place)])));
}

export function fromPandas(value: unknown, room: Room): unknown {
  const kind = /^pandas\.(?:[\w.]+\.)?(DataFrame|Series)$/.exec(classOf(value))?.[1];
  if (!kind) return undefined;
  const { _data, _mgr: manager = _data, _name, name = _name, attrs } = attributesOf(value);
  const [axes, blocks] = partsOf(manager);
  if (axes.length !== (kind === "Series" ? 1 : 2)) return undefined;
  const made = kind === "Series" ? valuesOf(blocks.at(0)?.values, room) : columnsIn(axes[0], blocks, room);
  const own = Object.keys(attributesOf(attrs)).length > 0 ? attrs : null;
  return isObject(made) ? withIndex(made, axes.at(-1), room, { name, attrs: own }) : undefined;
}
