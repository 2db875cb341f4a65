// What Parquet's own schema cannot say, from the copy of Arrow's that pyarrow and Polars put in the metadata. That is a
// FlatBuffer, laid out by Arrow's Message.fbs and Schema.fbs. npm's apache-arrow would add megabytes for these few fields.
import { TIME_UNITS } from "./types.ts";

export const ARROW_SCHEMA = "ARROW:schema";

const [TIMESTAMP, STRUCT, FIXED_SIZE_LIST, DURATION] = [10, 13, 16, 18];

/** One for each leaf of Parquet's schema, in the same order. */
export interface ArrowField {
  /** For each list that the leaf lies in, its size if that is fixed. */
  readonly sizes: readonly (number | undefined)[];
  /** The leaf's own, with that of the lists that lie directly around it. */
  readonly metadata: readonly (readonly [key: string, value: string])[];
  readonly durationUnit?: (typeof TIME_UNITS)[number];
  readonly timeZone?: string;
}

/** A table is its position. Any read outside the bytes throws. */
class FlatBuffer {
  /** Offsets may share their targets, so the work is counted. */
  #workLeft: number;

  constructor(readonly bytes: Buffer) {
    this.#workLeft = 16 * bytes.length;
  }

  spend(work: number): void {
    if ((this.#workLeft -= work) < 0) throw new RangeError("it refers to its parts too often");
  }

  follow(position: number): number {
    return position + this.bytes.readUInt32LE(position);
  }

  /** Where a table's field lies, unless it has the default. */
  field(table: number, id: number): number | undefined {
    const offsets = table - this.bytes.readInt32LE(table);
    const offset =
      4 + 2 * id < this.bytes.readUInt16LE(offsets) ? this.bytes.readUInt16LE(offsets + 4 + 2 * id) : 0;
    return offset === 0 ? undefined : table + offset;
  }

  integer(table: number, id: number, width: number): number | undefined {
    const position = this.field(table, id);
    return position === undefined ? undefined : this.bytes.readIntLE(position, width);
  }

  table(table: number, id: number): number {
    return this.follow(this.field(table, id) ?? -1);
  }

  #vector(table: number, id: number): [start: number, length: number] {
    if (this.field(table, id) === undefined) return [0, 0];
    const position = this.table(table, id);
    const length = this.bytes.readUInt32LE(position);
    this.spend(length);
    return [position + 4, length];
  }

  tables(table: number, id: number): number[] {
    const [start, length] = this.#vector(table, id);
    return Array.from({ length }, (_, index) => this.follow(start + 4 * index));
  }

  text(table: number, id: number): string {
    const [start, length] = this.#vector(table, id);
    return this.bytes.toString("utf8", start, start + length);
  }
}

function fieldsOf(buffer: FlatBuffer): ArrowField[] {
  const leaves: ArrowField[] = [];
  const add = (field: number, outer: ArrowField, depth: number): void => {
    if (depth > 64) throw new RangeError("it is nested too deeply");
    const [kind, children] = [buffer.integer(field, 2, 1), buffer.tables(field, 5)];
    const own = buffer.tables(field, 6).map((pair) => [buffer.text(pair, 0), buffer.text(pair, 1)] as const);
    const metadata = [...outer.metadata, ...own];
    buffer.spend(16 + metadata.length);
    const type = (): number => buffer.table(field, 3);
    if (kind === STRUCT)
      return children.forEach((child) => add(child, { ...outer, metadata: [] }, depth + 1));
    if (children.length > 0) {
      const size = kind === FIXED_SIZE_LIST ? buffer.integer(type(), 0, 4) : undefined;
      return add(children[0], { sizes: [...outer.sizes, size], metadata }, depth + 1);
    }
    leaves.push({
      sizes: outer.sizes,
      metadata,
      durationUnit: kind === DURATION ? TIME_UNITS[buffer.integer(type(), 0, 2) ?? 1] : undefined,
      timeZone: kind === TIMESTAMP ? buffer.text(type(), 1) : undefined,
    });
  };
  // The message follows its length, and since Arrow 0.15 a mark before that.
  const message = buffer.follow(buffer.bytes.readInt32LE() === -1 ? 8 : 4);
  for (const field of buffer.tables(buffer.table(message, 2), 1)) add(field, { sizes: [], metadata: [] }, 0);
  return leaves;
}

/** Undefined if it is damaged. */
export function readArrowSchema(base64: Buffer): ArrowField[] | undefined {
  try {
    return fieldsOf(new FlatBuffer(Buffer.from(base64.toString("latin1"), "base64")));
  } catch (error) {
    if (error instanceof RangeError || (error as { code?: string }).code?.startsWith("ERR_"))
      return undefined;
    throw error;
  }
}
