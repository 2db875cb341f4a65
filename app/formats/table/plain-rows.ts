import { copyOf } from "../../torch/elements/copy.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { reply } from "../../torch/native/call.ts";
import { entry, HostArray } from "../../torch/native/entry.ts";
import { allocate, viewOf, type Tensor } from "../../torch/tensor.ts";
import type { Layout } from "./layout.ts";
import type { Decimal } from "./options.ts";

const readRoutine = entry(
  "readPlainRows",
  "Tensor! output, Tensor text, Tensor mask, int separator, int filled",
);

/** Reads lines of plain numbers and text in native code, several times faster than through strings. */
export class PlainRows {
  private bytes = Buffer.alloc(0);
  private scratch = allocate([0], "float64", "cpu");

  /** The fields that the routine would read wrongly. */
  private readonly unplain: RegExp | undefined;

  constructor(
    private readonly layout: Layout,
    keepsCodes: boolean,
  ) {
    const edge = `[\\s\\u${layout.separator.charCodeAt(0).toString(16).padStart(4, "0")}]`;
    const patterns = [
      ...(keepsCodes ? [`(?:^|${edge})0\\d+${edge}`] : []),
      // In a lone column, a blank line is an empty row.
      ...(layout.width === 1 ? ["(?:^|\\n|\\r(?!\\n))[ \\t]*[\\r\\n]"] : []),
    ];
    this.unplain = patterns.length > 0 ? new RegExp(patterns.join("|")) : undefined;
  }

  /** Undefined unless every line is plain, and blank after its first `filled` fields. */
  read(
    text: string,
    numeric: readonly number[],
    decimal: Decimal | undefined,
    filled: number,
  ): [values: Tensor, lines: number] | undefined {
    const { separator, width, missing } = this.layout;
    if (numeric.length === 0 || missing.includesNumbers || separator > "\x7f") return undefined;
    if (decimal !== "." && text.includes(".")) return undefined;
    if (this.unplain?.test(text)) return undefined;
    if (this.bytes.length < 3 * text.length) {
      // A character takes at most three bytes, and a field at least one character.
      this.bytes = Buffer.allocUnsafeSlow(6 * text.length);
      this.scratch = allocate([2 * text.length], "float64", "cpu");
    }
    const isNumeric = new Uint8Array(width);
    for (const column of numeric) isNumeric[column] = 1;
    const mask = fromArray(isNumeric, "uint8", [width]);
    const { bytes, scratch } = this;
    const length = bytes.write(decimal === "," && separator !== "," ? text.replaceAll(",", ".") : text);
    readRoutine(scratch, new HostArray(bytes, "uint8", [length]), mask, separator.charCodeAt(0), filled);
    const [rows, lines] = [reply(0), reply(1)];
    return rows < 0
      ? undefined
      : [copyOf(viewOf(scratch, [rows, numeric.length], [numeric.length, 1])), lines];
  }
}
