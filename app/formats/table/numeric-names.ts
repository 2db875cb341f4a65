// Names can be numbers: years, wavelengths, learning rates, or pandas' 0, 1, 2.
import { respelled, type Kind } from "./numbers.ts";

export type Guess = "names" | "likely names" | "likely data" | "data";

const isYear = (value: number): boolean => Number.isInteger(value) && value >= 1800 && value <= 2200;
const stepsOf = (values: readonly number[]): number[] =>
  values.slice(1).map((value, at) => value - values[at]);
const rises = (values: readonly number[]): boolean =>
  values.length > 1 && stepsOf(values).every((step) => step > 0);
const falls = (values: readonly number[]): boolean => rises(values.toReversed());
const isEven = (values: readonly number[]): boolean =>
  values.length > 2 &&
  stepsOf(values).every((step, _, [first]) => step !== 0 && Math.abs(step / first - 1) < 1e-3);
const valueOf = (field: string): number => Number(respelled(field, ".") ?? respelled(field, ","));
const isWhole = (field: string): boolean => /^[+-]?\d+$/.test(field);
const hasFraction = (field: string): boolean => /[.,]\d|e-/i.test(field);
const mostPlaces = (fields: readonly string[]): number =>
  fields.reduce((most, field) => Math.max(most, /[.,](\d+)/.exec(field)?.[1].length ?? 0), 0);

/** A first row that has numbers, beside the rows below it. */
export class FirstRow {
  /** The numbers as they are written, in this row and in the same columns of each row below. */
  private readonly written: readonly string[];
  private readonly below: readonly (readonly string[])[];
  private readonly numbers: readonly number[];

  constructor(
    private readonly rows: readonly (readonly string[])[],
    private readonly kinds: readonly (readonly Kind[])[],
  ) {
    [this.written, ...this.below] = rows.map((fields, row) =>
      fields.filter((_, column) => kinds[0][column] === "number" && kinds[row][column] === "number"),
    );
    this.numbers = this.written.map(valueOf);
  }

  /** For a row with a word above a column of numbers. Undefined if nothing speaks for either reading. */
  guessWithWord(): Guess | undefined {
    const { numbers } = this;
    const [kinds] = this.kinds;
    if (numbers.every(isYear)) return this.isRunOfYears() ? "names" : "likely names";
    return rises(numbers) && kinds.lastIndexOf("text") < kinds.indexOf("number") ? "likely names" : undefined;
  }

  guess(): Guess {
    const [fields] = this.rows;
    if (this.rows.length === 1) return "data";
    const counts = (names: readonly string[]): boolean =>
      names.every((name, place) => name === String(place));
    if (fields[0] === "" && counts(fields.slice(1)))
      return this.rows[1][0] === "0" || this.kinds[1][0] === "text" ? "names" : "likely names";
    if (counts(fields)) return this.guessCounting();
    if (this.kinds[0][0] !== "number" && this.kinds[1][0] === "text") return this.guessLabelled();
    return isEven(this.numbers) && this.isWholeAboveFractions() ? "likely data" : "data";
  }

  private isRunOfYears(): boolean {
    return isEven(this.numbers) && this.numbers.every(isYear);
  }

  private isWholeAboveFractions(): boolean {
    return this.written.every(isWhole) && this.below.every((row) => row.length > 0 && row.every(hasFraction));
  }

  private guessCounting(): Guess {
    const { rows, below, numbers } = this;
    const width = numbers.length;
    if (this.kinds[1].includes("text")) return width > 1 ? "likely names" : "likely data";
    // A function sampled from zero, such as a cosine, starts with 0,1 too.
    if (width < 3 && isEven(rows.map(([first]) => valueOf(first)))) return "data";
    const fractional = numbers.filter((column) => rows.some((row) => hasFraction(row[column] ?? "")));
    if (fractional.length === 0) return width > 4 && !rises(below[0].map(valueOf)) ? "likely data" : "data";
    // pandas writes a whole float as 1.0.
    if (fractional.some((column) => rows.slice(1).some((row) => isWhole(row[column] ?? ""))))
      return width > 2 ? "likely data" : "data";
    return width > 1 ? "likely names" : "likely data";
  }

  private guessLabelled(): Guess {
    const { numbers, below, written } = this;
    const isOrdered = rises(numbers) || falls(numbers);
    if (this.kinds[0][0] === "missing" && isOrdered) return "likely names";
    if (isOrdered && numbers.every(isYear)) {
      const isNear = (field: string): boolean =>
        isWhole(field) && valueOf(field) > 900 && valueOf(field) < 4400;
      if (below[0].every(isNear)) return "likely data";
      return this.isRunOfYears() ? "names" : "likely names";
    }
    const arePowers = (values: readonly number[]): boolean =>
      values.every((value) => Number.isInteger(Math.log10(value)));
    if (
      isOrdered &&
      (this.isWholeAboveFractions() || (arePowers(numbers) && !arePowers(below[0].map(valueOf))))
    )
      return "likely names";
    return isOrdered || below.every((row) => mostPlaces(row) > mostPlaces(written)) ? "likely data" : "data";
  }
}
