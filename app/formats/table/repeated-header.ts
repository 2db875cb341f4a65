// A log that is appended to, or files that are joined, have their header again further down.
import { inDoubt, quoted } from "./messages.ts";
import { areFloats } from "./numbers.ts";
import type { Layout } from "./layout.ts";
import type { Row } from "./rows.ts";

/** A file that was joined on brings its byte-order mark, which hides the quotes of the first field. */
const bare = (field: string): string => (field.startsWith('\ufeff"') ? field.slice(2, -1) : field).trim();

export function isRepeatOf(original: Row | undefined, row: Row): boolean {
  return (
    original?.filled === row.filled &&
    original.fields.every((field, column) => bare(field) === bare(row.fields[column] ?? ""))
  );
}

/** Each row that has no number only once, so that repeated names do not outnumber the values below them. */
export function withoutRepeats(rows: readonly Row[], hasNumber: (row: Row) => boolean): Row[] {
  const seen = new Set<string>();
  return rows.filter((row) => hasNumber(row) || seen.size < seen.add(row.written).size);
}

const changeAt = (row: Row, change: string): Error =>
  new Error(
    `${change} at line ${row.line}, to ${quoted(row.written.trim())}; read the parts one at a time, with skipRows and skipFooter`,
  );

export class RepeatedHeader {
  /** How many rows of the heading have just been seen again. */
  private seen = 0;
  private readonly isLeftOut: boolean | undefined;
  private readonly names: ReadonlySet<string>;

  constructor(private readonly layout: Layout) {
    const { heading, shape, sample, options, width } = layout;
    const header = heading.at(0);
    this.names = new Set(layout.names?.filter(Boolean));
    // pandas' blank name above its index, or its 0 above floats.
    const isUnlikeData = (name: string, column: number): boolean => {
      const values = sample.map(({ fields }) => fields[column] ?? "");
      return name === "" ? !values.includes("") : !areFloats([name]) && areFloats(values);
    };
    const isNoData =
      header &&
      (shape.holds(header, "text") ||
        shape.numeric.some((column) => isUnlikeData(header.fields[column] ?? "", column)));
    // A repeat proves nothing where the header could be data: a list of words may hold the word that heads it, and a
    // list of labels may hold the 0 that pandas writes as a header.
    if (options.keepRepeatedHeaders !== undefined) this.isLeftOut = !options.keepRepeatedHeaders;
    else if (isNoData || width === 1) this.isLeftOut = Boolean(isNoData);
  }

  /** Whether a block of lines could hold the header. */
  mayBeIn(text: string): boolean {
    const header = this.layout.heading.at(0)?.written.trim();
    if (!header) return this.names.size > 1 && /^#/m.test(text);
    if (this.isLeftOut === false) return false;
    if (this.seen > 0) return true;
    for (let at = text.indexOf(header); at >= 0; at = text.indexOf(header, at + 1))
      if (/^\s\s$/.test((text[at - 1] ?? "\n") + text[at + header.length])) return true;
    return false;
  }

  /** Takes each row in turn. */
  leavesOut(row: Row): boolean {
    const { heading } = this.layout;
    this.refuseChange(row);
    if (this.isLeftOut === false) return false;
    if (isRepeatOf(heading.at(this.seen), row)) this.seen++;
    else if (this.seen > 0) this.seen = Number(isRepeatOf(heading.at(0), row));
    if (this.seen > 0 && !this.isLeftOut)
      throw inDoubt(
        row,
        "the header again or data",
        "{ keepRepeatedHeaders: false } or { keepRepeatedHeaders: true }",
      );
    return this.seen > 0;
  }

  /** Below other names or other units, a column's numbers mean something else. */
  private refuseChange(row: Row): void {
    const { heading, shape, names, separator } = this.layout;
    if (row.isComment) {
      if (!names || heading.length > 0) return;
      const words = row.written.replace(/^ *#+/, "").trim().split(separator).map(bare);
      const hasSameNames =
        words.length === names.length && names.toSorted().join() === words.toSorted().join();
      if (hasSameNames && words.join() !== names.join()) throw changeAt(row, "the header changes");
      return;
    }
    if (shape.holds(row, "number") || !shape.holds(row, "text")) return;
    if (heading.some((original) => isRepeatOf(original, row))) return;
    if (this.seen > 0 && this.seen < heading.length) throw changeAt(row, "the units change");
    const known = row.fields.filter((field) => this.names.has(bare(field))).length;
    if (row.filled > 1 && 2 * known >= row.filled) throw changeAt(row, "the header changes");
  }
}
