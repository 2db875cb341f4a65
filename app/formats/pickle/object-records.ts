// NumPy pickles records that have a field of objects as a tuple for each record.
import { fromNested } from "../../torch/elements/nested.ts";
import { nest } from "../../torch/elements/read.ts";
import { areEqual, type Sizes } from "../../torch/layout/shape.ts";
import { Tensor } from "../../torch/tensor.ts";
import { stack } from "../../torch/operations/joining.ts";
import { reshape } from "../../torch/operations/reshaping.ts";
import { isComplex } from "../../protocol/dtype.ts";
import { withKeyKinds } from "../dictionaries.ts";
import { dtypeOf } from "../numpy/element-types.ts";
import { decodeText, textLayoutOf } from "../numpy/texts.ts";
import type { Field, RecordType } from "../numpy/record-types.ts";
import { flattened } from "../pytorch/describe-numpy.ts";
import { headerIn, numpyPartsOf } from "../pytorch/numpy-values.ts";
import type { Instance } from "../pytorch/pickle-model.ts";
import { asNumber } from "./instances.ts";

function columnOf(items: unknown[], sizes: Sizes, { shape, type }: Field): unknown {
  if (typeof type !== "string" && shape.length === 0) return fieldsOf(items, sizes, type);
  const dtype = typeof type === "string" ? dtypeOf(type) : undefined;
  if (dtype && shape.length === 0)
    return reshape(fromNested(isComplex(dtype) ? items.map(asNumber) : items, dtype), sizes);
  if (dtype && items.every((item) => item instanceof Tensor && areEqual(item.sizes, shape)))
    return reshape(stack(items as Tensor[]), [...sizes, ...shape]);
  const isBytes = typeof type === "string" && textLayoutOf(type)?.unit === 1;
  return nest(sizes, (position) => {
    const item = items[position];
    return isBytes && item instanceof Uint8Array ? decodeText(Buffer.from(item), 1) : item;
  });
}

function fieldsOf(records: unknown[], sizes: Sizes, { fields }: RecordType): object {
  if (
    !records.every((record): record is unknown[] => Array.isArray(record) && record.length === fields.length)
  )
    throw new Error("an array of records in it has one that lacks its fields");
  const columns = fields.map((field, index): [string, unknown] => [
    field.name,
    columnOf(
      records.map((record) => record[index]),
      sizes,
      field,
    ),
  ]);
  return withKeyKinds(Object.fromEntries(columns));
}

/** `value` is what the call has loaded as. Gives undefined for any other array. */
export function fieldsOfObjects(value: unknown, call: Instance): object | undefined {
  const parts = numpyPartsOf(call);
  if (!parts || !Array.isArray(parts.data) || parts.data.length === 0) return undefined;
  const { record, shape } = headerIn(parts);
  const [records, sizes] = (record && shape.length > 0 && flattened(value, shape)) || [];
  return records && sizes && fieldsOf(records, sizes, record!);
}
