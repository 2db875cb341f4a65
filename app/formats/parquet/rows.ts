// A file as rows of text. A column is read one row group at a time, so that a file of any size shows at once.
import type { Stretch } from "../../protocol/table.ts";
import { fullText } from "../../text/numbers.ts";
import { readExact } from "../../torch/elements/read.ts";
import { narrow } from "../../torch/operations/views.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { faultText } from "../file-call.ts";
import { Source } from "../io/source.ts";
import { Unread } from "../members.ts";
import { type Cell, cellOf, itemOf, type List, type RowSource } from "../table/row-source.ts";
import { Allowance } from "./allowance.ts";
import type { ArrowField } from "./arrow-schema.ts";
import { Column } from "./column.ts";
import { timeText } from "./fields.ts";
import { readFooter } from "./footer.ts";
import { Member } from "./member.ts";
import { ownDecoding } from "./numbers.ts";
import { indexOf } from "./pandas.ts";
import { arrowFieldsOf } from "./read.ts";
import { itemReader } from "./texts.ts";
import { type BytesType, type NumberType, typeOf } from "./types.ts";

type CellReader = (rows: Stretch) => Cell[];

/** Of row groups that are ready to be read, in all columns together. */
const MOST_KEPT_BYTES = 256e6;

const each =
  (cellAt: (row: number) => Cell): CellReader =>
  ({ start, count }) =>
    Array.from({ length: count }, (_, offset) => cellAt(start + offset));

const valuesIn = (vector: Tensor, { start, count }: Stretch): (number | bigint)[] => [
  ...readExact(narrow(vector, 0, start, count)),
];

/** Each in its own type, so that a null beside them rounds no integer or time. */
function numberReader(column: Column, type: NumberType): CellReader {
  const exact = ownDecoding(type, []);
  const isExact = !type.isWide || column.suits(exact, true);
  const values = column.view(isExact ? exact : { ...exact, dtype: "float64", mayRound: true });
  const levels = column.view({ meaning: "definition", dtype: "uint8" });
  const { time } = type;
  const textOf = (value: number | bigint): string =>
    time && time.kind !== "duration" ? timeText(BigInt(value), time) : fullText(value, values.dtype);
  return (rows) => {
    const defined = valuesIn(levels, rows);
    return valuesIn(values, rows).map((value, row) =>
      defined[row] === column.leaf.valueLevel ? textOf(value) : null,
    );
  };
}

function readerOf(column: Column, arrow: ArrowField | undefined): CellReader {
  const reason = column.whyUnreadable();
  if (reason) throw new Error(reason);
  const allowance = new Allowance(true);
  const member = new Member(column, arrow, allowance, true);
  const { type } = member;
  if (column.leaf.itemLevels.length === 0) {
    if ("dtype" in type) return numberReader(column, type);
    const itemAt = itemReader(column, type, allowance);
    if (!itemAt) throw new Error("one row group has more text than can be held");
    return each((row) => cellOf(itemAt(row)));
  }
  const lists = member.read();
  if (lists instanceof Unread) throw new Error(lists.__unread__);
  return each((row) => cellOf(itemOf(lists as List, row)));
}

function typeText(type: NumberType | BytesType): string {
  if (!("dtype" in type)) return type.kind;
  if (type.time) return type.time.kind === "duration" ? type.time.unit : type.time.kind;
  return type.kind === "decimal" ? type.kind : type.dtype;
}

export function parquetRows(file: Source): RowSource {
  const source = Source.ofBytes(file.packedBytes(), file.path);
  const footer = readFooter(source);
  const [fields, index] = [arrowFieldsOf(footer), indexOf(footer)];
  // pandas' index is a column of its own if only the metadata holds it.
  const range = index?.range?.();
  const lead = range ? 1 : 0;
  // Otherwise it is stored last, and shown first.
  const isIndex = (place: number): number => Number(footer.leaves[place].path[0] === index?.name);
  const places = [...footer.leaves.keys()].sort((a, b) => isIndex(b) - isIndex(a));
  /** With the one that was used last at the end. */
  const kept = new Map<string, { reader: CellReader; bytes: number }>();

  function readerFor(place: number, group: number): CellReader {
    const key = `${place} ${group}`;
    let entry = kept.get(key);
    if (!entry) {
      const { [group]: own } = footer.groups;
      const column = new Column(
        source,
        { ...footer, groups: [own], rows: own.rows },
        footer.leaves[place],
        place,
      );
      const bytes = column.sumOf("total_uncompressed_size") + 16 * column.sumOf("num_values");
      entry = { reader: readerOf(column, fields.at(place)), bytes };
    }
    kept.delete(key);
    let bytes = 0;
    for (const [old, { bytes: more }] of [...kept].reverse())
      if ((bytes += more + 1e5) > MOST_KEPT_BYTES) kept.delete(old);
    kept.set(key, entry);
    return entry.reader;
  }

  function cellsOf(place: number, { start, count }: Stretch): Cell[] {
    let first = 0;
    return footer.groups.flatMap(({ rows }, group) => {
      const [from, to] = [Math.max(start - first, 0), Math.min(start + count - first, rows)];
      first += rows;
      return from < to ? readerFor(place, group)({ start: from, count: to - from }) : [];
    });
  }

  return {
    state: () => ({ rowCount: footer.rows, columnCount: lead + footer.leaves.length, notes: [] }),
    read(column, rows) {
      if (range && column === 0)
        return {
          name: index!.name,
          type: range.dtype,
          isNumeric: true,
          cells: valuesIn(range, rows).map(String),
        };
      const place = places[column - lead];
      const { path, element, itemLevels } = footer.leaves[place];
      const type = typeOf(element, fields.at(place));
      const head = {
        name: path.join("."),
        type: typeText(type) + "[]".repeat(itemLevels.length),
        isNumeric:
          "dtype" in type && itemLevels.length === 0 && (type.time?.kind ?? "duration") === "duration",
      };
      try {
        return { ...head, cells: cellsOf(place, rows) };
      } catch (error) {
        return { ...head, cells: [], fault: faultText(error) };
      }
    },
  };
}
