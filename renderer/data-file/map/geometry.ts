// Where the map's tables, headings and cells lie, in CSS pixels. Headings are level and whole, and columns widen for them.
import { clamp } from "../../ui/clamp.ts";
import type { Size } from "../../ui/use-inner-size.ts";
import type { MapColumn, Section } from "./sections.ts";

/** Of the monospaced font that model-map.css gives to headings. */
const CHARACTER_WIDTH = 6.3;
const PADDING = 10;
const MOST_CHARACTERS = 48;
const MOST_TITLE_CHARACTERS = 20;
export const HEADING_HEIGHT = 15;
const SECTION_GAP = 8;
const ROW_HEIGHTS = [13, 24] as const;
const COLUMN_WIDTHS = { narrow: 7, expert: 22, least: 46, roomy: 110 };

/** A heading over the columns from `first` up to `end`. */
export interface Heading {
  readonly text: string;
  readonly first: number;
  readonly end: number;
}

export interface Table extends Section {
  readonly headings: readonly (readonly Heading[])[];
  readonly top: number;
  readonly height: number;
  readonly headerHeight: number;
  readonly rowHeight: number;
  /** Each column's left edge, and then the last one's right. The rows' labels end at the first. */
  readonly edges: readonly number[];
  /** How many rows, headers included, the tables above have. */
  readonly rowsBefore: number;
}

const widthFor = (characters: number): number =>
  Math.ceil(Math.min(characters, MOST_CHARACTERS) * CHARACTER_WIDTH + PADDING);
const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

function headingsAt(columns: readonly MapColumn[], line: number): Heading[] {
  const found: { text: string; first: number; end: number }[] = [];
  columns.forEach(({ headings, isNarrow }, at) => {
    const mayJoin = at > 0 && (isNarrow || line < headings.length - 1);
    if (mayJoin && headings.every((text, above) => above > line || text === columns[at - 1].headings[above]))
      found.at(-1)!.end++;
    else found.push({ text: headings[line], first: at, end: at + 1 });
  });
  return found;
}

function widthsOf(columns: readonly MapColumn[], headings: Table["headings"], room: number): number[] {
  const { narrow, expert, least, roomy } = COLUMN_WIDTHS;
  const widths = columns.map((column) =>
    column.isNarrow ? narrow : column.expert === undefined ? least : expert,
  );
  for (const { text, first, end } of headings.toReversed().flat()) {
    const lacking = widthFor(text.length) - sum(widths.slice(first, end));
    for (let at = first; at < end && lacking > 0; at++) widths[at] += Math.ceil(lacking / (end - first));
  }
  // Spare room goes to the narrowest, so that no kind looks weightier for having a long name.
  const raisedTo = (floor: number): number[] => widths.map((width) => Math.max(width, floor));
  let floor = 0;
  while (floor < roomy && sum(raisedTo(floor + 1)) <= room) floor++;
  return raisedTo(floor);
}

/** A long title is cut in two after a dot. */
export function linesOf(title: string): string[] {
  const cut = title.lastIndexOf(".", Math.max(MOST_TITLE_CHARACTERS, title.length / 2 + 2)) + 1;
  return title.length > MOST_TITLE_CHARACTERS && cut > 0 ? [title.slice(0, cut), title.slice(cut)] : [title];
}

function headerHeightOf({ title, columns }: Section): number {
  return HEADING_HEIGHT * Math.max(columns[0].headings.length, linesOf(title).length) + 2;
}

export function layOut(sections: readonly Section[], size: Size): Table[] {
  const forRows = size.height - sum(sections.map((section) => headerHeightOf(section) + SECTION_GAP));
  const rowHeight = clamp(Math.floor(forRows / sum(sections.map(({ rows }) => rows.length))), ...ROW_HEIGHTS);
  let [top, rowsBefore] = [0, 0];
  return sections.map((section) => {
    const { title, columns, rows } = section;
    const headings = columns[0].headings.map((_, line) => headingsAt(columns, line));
    const titleLength = Math.max(...linesOf(title).map(({ length }) => length));
    const labelWidth = widthFor(rows.reduce((most, { label }) => Math.max(most, label.length), titleLength));
    const edges = [Math.min(labelWidth + PADDING, Math.floor(size.width / 2))];
    for (const width of widthsOf(columns, headings, size.width - edges[0] - PADDING))
      edges.push(edges.at(-1)! + width);
    const headerHeight = headerHeightOf(section);
    const height = headerHeight + rows.length * rowHeight;
    const table = { ...section, headings, top, height, headerHeight, rowHeight, edges, rowsBefore };
    top += height + SECTION_GAP;
    rowsBefore += headings.length + rows.length;
    return table;
  });
}

export interface Position {
  readonly table: number;
  readonly row: number;
  readonly column: number;
}

export function positionOf(tables: readonly Section[], id: string | undefined): Position | undefined {
  if (id === undefined) return undefined;
  for (const [table, { rows }] of tables.entries())
    for (const [row, { cells }] of rows.entries())
      for (const [column, place] of cells) if (place.id === id) return { table, row, column };
  return undefined;
}

/** The nearest tensor that way, passing over gaps. Up and down go on into the next table. */
export function step(tables: readonly Table[], from: Position, down: number, across: number): Position {
  const { rows } = tables[from.table];
  if (across !== 0) {
    const columns = [...rows[from.row].cells.keys()].sort((a, b) => a - b);
    return { ...from, column: columns[clamp(columns.indexOf(from.column) + across, 0, columns.length - 1)] };
  }
  const way = Math.sign(down);
  let reached: number | undefined;
  for (let row = from.row + way; row >= 0 && row < rows.length; row += way) {
    if (rows[row].cells.has(from.column)) reached = row;
    if (reached !== undefined && Math.abs(row - from.row) >= Math.abs(down)) break;
  }
  if (reached !== undefined) return { ...from, row: reached };
  const isAtEnd = from.row === (way > 0 ? rows.length - 1 : 0);
  const table = isAtEnd ? from.table + way : from.table;
  if (table < 0 || table >= tables.length) return from;
  const row = !isAtEnd ? from.row + way : way > 0 ? 0 : tables[table].rows.length - 1;
  const distance = (column: number): number => Math.abs(column - from.column);
  const column = [...tables[table].rows[row].cells.keys()].reduce((a, b) =>
    distance(b) < distance(a) ? b : a,
  );
  return { table, row, column };
}
