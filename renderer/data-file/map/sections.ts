import { naturalOrder } from "../../../app/text/natural-order.ts";
import { groupBy, type Place } from "./places.ts";

export interface MapColumn {
  readonly kind: string;
  readonly expert?: number;
  /** One for each line of the header, from the top. Neighbours that start alike share those headings. */
  readonly headings: readonly string[];
  /** One of so many experts that it is drawn as a sliver. */
  readonly isNarrow: boolean;
}

export interface MapRow {
  readonly label: string;
  /** By column, with none where the layer has no such tensor. */
  readonly cells: ReadonlyMap<number, Place>;
}

/** One table of the map: a stack of layers, or all that is outside them. */
export interface Section {
  readonly title: string;
  readonly columns: readonly MapColumn[];
  readonly rows: readonly MapRow[];
}

const MOST_NUMBERED_EXPERTS = 16;
const EXPERTS_PER_HEADING = 8;

/** Up to three: the path to the module, the module, and the parameter. An index stays with its list, as `to_out.0`. */
function headingsOf(kind: string, dropsWeight: boolean): string[] {
  const parts = kind.split(/[./](?!\d+(?:[./]|$))/);
  if (dropsWeight) parts.pop();
  const own = parts.splice(dropsWeight ? -1 : -2);
  return parts.length > 0 ? [parts.join("."), ...own] : own;
}

const columnKey = ({ kind, expert }: Pick<Place, "kind" | "expert">): string => `${expert} ${kind}`;

function columnsOf(places: readonly Place[]): MapColumn[] {
  const distinct = [...new Map(places.map((place) => [columnKey(place), place])).values()].sort((a, b) =>
    a.kind === b.kind ? a.expert! - b.expert! : naturalOrder(a.kind, b.kind),
  );
  const dropsWeight = distinct.every(({ kind }) => kind.endsWith(".weight"));
  const isNarrow = new Set(distinct.map(({ expert }) => expert)).size > MOST_NUMBERED_EXPERTS;
  const paths = distinct.map(({ kind, expert }) => [
    ...headingsOf(kind, dropsWeight),
    ...(expert === undefined ? [] : [String(expert - (isNarrow ? expert % EXPERTS_PER_HEADING : 0))]),
  ]);
  const depth = paths.reduce((most, { length }) => Math.max(most, length), 0);
  return distinct.map(({ kind, expert }, at) => {
    const headings = [...Array<string>(depth - paths[at].length).fill(""), ...paths[at]];
    return { kind, expert, headings, isNarrow };
  });
}

function sectionOf(places: readonly Place[]): Section {
  const columns = columnsOf(places);
  const columnAt = new Map(columns.map((column, at) => [columnKey(column), at]));
  const rows = [...groupBy(places, ({ layer }) => layer)]
    .sort(([a], [b]) => naturalOrder(a, b))
    .map(([label, inside]) => ({
      label,
      cells: new Map(inside.map((place) => [columnAt.get(columnKey(place))!, place])),
    }));
  const { stack } = places[0];
  return { title: stack === undefined ? "Outside the layers" : stack || "Layers", columns, rows };
}

/** The data's way through a model, where names tell it: the alphabet would put a decoder before its encoder. */
function rankOf({ stack }: Place): number {
  if (stack === undefined) return 2;
  return /^optim/i.test(stack) ? 3 : Number(/decoder/i.test(stack));
}

export function sectionsOf(places: readonly Place[]): Section[] {
  return [
    ...groupBy(places, ({ stack, expert }) => `${expert === undefined} ${stack?.length} ${stack}`).values(),
  ]
    .sort(([a], [b]) => rankOf(a) - rankOf(b) || naturalOrder(a.stack ?? "", b.stack ?? ""))
    .map(sectionOf);
}
