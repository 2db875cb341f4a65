// What one column loads as.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { faultOf } from "../../torch/native/addon.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { noteOptionalExtra, noteStoredForm } from "../extras.ts";
import { warn } from "../io/progress.ts";
import { withLabels } from "../labels.ts";
import { Unread, unread } from "../members.ts";
import { withStoredAs } from "../stored-as.ts";
import type { Allowance } from "./allowance.ts";
import type { ArrowField } from "./arrow-schema.ts";
import type { Column, Decoding } from "./column.ts";
import { evenSizesOf, nestedLists } from "./lists.ts";
import { decodingOf, hasNulls, nullLevelOf, ownDecoding, whereNull } from "./numbers.ts";
import { asDeclaredTensors } from "./tensor-extension.ts";
import { readItems } from "./texts.ts";
import { physicalTypeOf, typeOf, unitsOf, type BytesType, type NumberType } from "./types.ts";

/** What V8 takes for a view, and for an array. */
const [BYTES_PER_TENSOR, BYTES_PER_ARRAY] = [256, 64];

export class Member {
  readonly type: NumberType | BytesType;

  constructor(
    readonly column: Column,
    private readonly arrow: ArrowField | undefined,
    private readonly allowance: Allowance,
    private readonly roundsIntegers: boolean,
  ) {
    this.type = typeOf(column.leaf.element, arrow);
  }

  /** A column that is damaged where it has to be read now does not block the others. */
  read(): unknown {
    const reason = this.column.whyUnreadable();
    if (reason) return this.#unread(reason);
    try {
      const value = "dtype" in this.type ? this.#numbers(this.type) : this.#items(this.type);
      if (!(value instanceof Unread)) this.#noteDepths();
      return value;
    } catch (error) {
      if (faultOf(error) !== "file") throw error;
      return this.#unread((error as Error).message.replace(/^.*?(?=row group)/, ""));
    }
  }

  #unread(reason: string, details?: object): Unread {
    const type = `${physicalTypeOf(this.column.leaf.element).join(" ")} as ${JSON.stringify(this.type)}`;
    return unread(reason, details, this.column.storedForm(type));
  }

  #items(type: BytesType): unknown {
    const { column, allowance } = this;
    const items = readItems(column, type, allowance);
    const rows =
      items && column.leaf.itemLevels.length > 0
        ? nestedLists(
            column,
            (start, end) => items.slice(start, end),
            () => allowance.mayHold(1, BYTES_PER_ARRAY),
          )
        : items;
    return rows ?? this.#unread(allowance.excuse(type.kind === "bytes" ? "byte strings" : "text"));
  }

  #numbers(type: NumberType): unknown {
    const { column, allowance, arrow } = this;
    const sizes = evenSizesOf(column, arrow, allowance);
    const tooUneven = (): Unread => this.#unread(allowance.excuse("lists of different lengths"));
    if (!sizes && !allowance.mayRead(column, column.footer.rows, BYTES_PER_TENSOR)) return tooUneven();
    const decoding = decodingOf(column, type, sizes, allowance);
    if (decoding.mayRound && !this.roundsIntegers) {
      if (!type.time) return this.#tooPrecise(type, sizes);
      warn(
        `the times of "${column.name}" are rounded to float64, since int64 cannot hold a null or a time so distant`,
      );
    }
    this.#noteLosses(type, decoding);
    const values = column.read(decoding);
    const labels = {
      units: type.time && unitsOf(type.time),
      attributes: [
        ...(arrow?.metadata.filter(([key]) => !/^(ARROW:|PARQUET:|_PL_)/.test(key)) ?? []),
        ...(arrow?.timeZone ? [["timeZone", arrow.timeZone] as const] : []),
      ],
    };
    const labelled = <Value extends object>(value: Value): Value =>
      labels.units || labels.attributes.length > 0 ? withLabels(value, labels) : value;
    if (sizes) return labelled(this.#withStorage(asDeclaredTensors(values, arrow)));
    let lists = 0;
    const rows = nestedLists(
      column,
      (start, end) => viewOf(values, [end - start], [1], start),
      () => ++lists <= column.footer.rows || allowance.mayHold(1, BYTES_PER_TENSOR),
    );
    return rows ? labelled(rows) : tooUneven();
  }

  #withStorage(tensor: Tensor): Tensor {
    const { column } = this;
    const groups = column.chunks.length;
    if (elementCount(tensor.sizes) === 0) return tensor;
    return withStoredAs(tensor, {
      type: `${column.compression}, in ${groups} row group${groups > 1 ? "s" : ""}`,
      bytes: column.sumOf("total_compressed_size"),
    });
  }

  #tooPrecise(type: NumberType, sizes: Sizes | undefined): Unread {
    const { column } = this;
    const advice = "pass { roundIntegers: true }";
    if (type.isWide || !sizes)
      return this.#unread(`float64 would round its integers, and int64 cannot hold them all; ${advice}`);
    return this.#unread(
      `it has nulls, and float64 would round its integers; use its values and isNull, or ${advice}`,
      {
        values: column.read(ownDecoding(type, sizes)),
        isNull: whereNull(column, sizes),
      },
    );
  }

  /** So that `diff` tells a null struct or list from one that holds nulls, where the schemas' levels are alike. */
  #noteDepths(): void {
    const { column } = this;
    const { valueLevel, itemLevels } = column.leaf;
    if (
      valueLevel - itemLevels.length < 2 ||
      column.chunks.every((chunk) => chunk.number("null_count") === 0)
    )
      return;
    noteOptionalExtra(
      `definition levels ${[...itemLevels, valueLevel].join(", ")} of ${column.name}`,
      column.view({ meaning: "definition", dtype: "uint8" }),
    );
  }

  /** So that `diff` tells a null from a NaN, and numbers that round alike or were widened alike. */
  #noteLosses(type: NumberType, { meaning, dtype, sizes, mayRound }: Decoding): void {
    const { column, allowance } = this;
    if (dtype !== type.dtype) noteOptionalExtra(`type of ${column.name}`, type.dtype);
    noteStoredForm(`what rounding lost of ${column.name}`, () => {
      if (type.kind === "decimal" ? !type.isWide : !mayRound) return undefined;
      return column.view({ meaning, dtype: "int64", sizes, mayRound: true });
    });
    noteStoredForm(`nulls in ${column.name}`, () => {
      if (type.kind !== "float" || hasNulls(column, sizes, allowance) === false) return undefined;
      // As integers, its bits have no room for a null.
      const bits = {
        meaning: "plain",
        dtype: dtype.replace("float", "int") as DType,
        sizes,
        nullLevel: nullLevelOf(column, sizes),
      } as const;
      return allowance.maySurvey(column) && column.suits(bits, true) ? undefined : whereNull(column, sizes);
    });
  }
}
