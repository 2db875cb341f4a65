// Picks fields from the footer's structs, with native/encoded/parquet/thrift.h. hyparquet's parser is not used: it
// allocates a list by its claimed length, nests without limit, and makes an object for each field of each column chunk.
import { countText } from "../../text/numbers.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { constant } from "../../torch/native/addon.ts";
import { entry, HostArray } from "../../torch/native/entry.ts";
import { allocate } from "../../torch/tensor.ts";

const structsRoutine = entry("readThriftStructs", "Tensor! output, Tensor bytes, int position, int[] paths");

const MOST_ITEMS = 1_000_000;

/** The fields to pick, each by the ids that lead to it through nested structs. */
export class Fields<Name extends string> {
  readonly paths: number[];
  readonly places: Record<Name, number>;

  constructor(ids: Record<Name, readonly number[]>) {
    const base = constant("thrift.pathBase");
    this.paths = Object.values<readonly number[]>(ids).map((each) =>
      each.reduce((path, id) => path * base + id),
    );
    this.places = Object.fromEntries(Object.keys(ids).map((name, place) => [name, 2 * place])) as Record<
      Name,
      number
    >;
  }
}

export class Struct<Name extends string> {
  private constructor(
    private readonly footer: Buffer,
    private readonly fields: Fields<Name>,
    private readonly table: Float64Array,
    private readonly start: number,
  ) {}

  /** Structs that follow one another. */
  static read<Name extends string>(
    footer: Buffer,
    fields: Fields<Name>,
    position = 0,
    count = 1,
  ): Struct<Name>[] {
    if (count > MOST_ITEMS) throw new Error(`a list is over the limit of ${countText(MOST_ITEMS)} items`);
    const width = 2 * fields.paths.length;
    const output = allocate([count, width], "float64", "cpu");
    structsRoutine(output, new HostArray(footer), position, fields.paths);
    const table = toArray(output) as Float64Array;
    return Array.from({ length: count }, (_, row) => new Struct(footer, fields, table, row * width));
  }

  has(name: Name): boolean {
    return !Number.isNaN(this.#value(name));
  }

  /** An integer, an enumeration or a boolean. */
  number(name: Name): number | undefined {
    return this.has(name) && Number.isNaN(this.#length(name)) ? this.#value(name) : undefined;
  }

  /** A size or a position, which must be there. */
  count(name: Name): number {
    const value = this.number(name) ?? -1;
    if (value < 0 || !Number.isSafeInteger(value))
      throw new Error(`the field "${name}" is missing or out of range`);
    return value;
  }

  bytes(name: Name): Buffer | undefined {
    const [start, length] = [this.#value(name), this.#length(name)];
    return length >= 0 ? this.footer.subarray(start, start + length) : undefined;
  }

  text(name: Name): string | undefined {
    return this.bytes(name)?.toString();
  }

  list<Inner extends string>(name: Name, fields: Fields<Inner>): Struct<Inner>[] {
    const length = this.#length(name);
    return length > 0 ? Struct.read(this.footer, fields, this.#value(name), length) : [];
  }

  #value(name: Name): number {
    return this.table[this.start + this.fields.places[name]];
  }

  #length(name: Name): number {
    return this.table[this.start + this.fields.places[name] + 1];
  }
}

export type StructOf<Picked> = Picked extends Fields<infer Name> ? Struct<Name> : never;
