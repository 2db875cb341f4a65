import type { PlainMember, TensorMember } from "../../../app/protocol/data-file.ts";
import type { DType } from "../../../app/protocol/dtype.ts";

const placeOf = (name: string) => ({ name, accessor: `[${JSON.stringify(name)}]` });

export function tensor(name: string, shape = [2], dtype: DType = "float32"): TensorMember {
  return { ...placeOf(name), view: { storageId: 1, dtype, offset: 0, shape, strides: shape.map(() => 0) } };
}

export function plain(name: string, text: string): PlainMember {
  return { ...placeOf(name), text };
}
