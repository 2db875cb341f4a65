// A vector of records as rows of text.
import { timeScaleOf } from "../../text/times.ts";
import { readExact } from "../../torch/elements/read.ts";
import { isPlainObject } from "../../torch/members.ts";
import { Tensor } from "../../torch/tensor.ts";
import { ATTRIBUTES, Unread } from "../members.ts";
import { type Cell, cellOf, itemOf, lengthOf, type List, type RowSource } from "../table/row-source.ts";

const NOT_A_TIME = -(2n ** 63n);

function fieldsOf(record: unknown, path: readonly string[] = []): [name: string, values: unknown][] {
  if (record instanceof Unread || !isPlainObject(record)) return [[path.join("."), record]];
  return Object.entries(record).flatMap(([name, field]) => fieldsOf(field, [...path, name]));
}

export function recordRows(records: unknown): RowSource {
  const fields = fieldsOf(records);
  const rowCount = fields.map(([, values]) => lengthOf(values)).find((length) => length !== undefined) ?? 0;
  return {
    state: () => ({ rowCount, columnCount: fields.length, notes: [] }),
    read(column, { start, count }) {
      const [name, values] = fields[column];
      if (values instanceof Unread) return { name, isNumeric: false, cells: [], fault: values.__unread__ };
      const vector = values instanceof Tensor && values.ndim === 1 ? values : undefined;
      const units = vector && (vector as { [ATTRIBUTES]?: { units?: string } })[ATTRIBUTES]?.units;
      const times = units ? timeScaleOf(units, "proleptic_gregorian") : undefined;
      const cellAt = (item: unknown): Cell => {
        const [number] = units ? readExact(item as Tensor) : [];
        return number === NOT_A_TIME
          ? null
          : ((number === undefined ? undefined : times?.textOf(number)) ?? cellOf(item));
      };
      return {
        name,
        type: times
          ? "datetime64"
          : (units ?? (values instanceof Tensor ? values.dtype + "[]".repeat(values.ndim - 1) : "text")),
        isNumeric: !!vector && !times,
        cells: Array.from({ length: count }, (_, offset) => cellAt(itemOf(values as List, start + offset))),
      };
    },
  };
}
