// The numbers of the fields and data types that are read, from onnx.proto.
import type { DType } from "../../protocol/dtype.ts";
import type { SmallFloat } from "../small-floats.ts";

export const MODEL = {
  irVersion: 1,
  producerName: 2,
  producerVersion: 3,
  domain: 4,
  modelVersion: 5,
  docString: 6,
  graph: 7,
  opsetImport: 8,
  metadataProps: 14,
  trainingInfo: 20,
  functions: 25,
};
export const TRAINING = { initialization: 1, algorithm: 2 };
export const FUNCTION = { name: 1, node: 7, attributeProto: 11 };
export const GRAPH = { node: 1, initializer: 5, input: 11, output: 12, sparseInitializer: 15 };
export const NODE = { output: 2, name: 3, opType: 4, attribute: 5, domain: 7 };
export const ATTRIBUTE = {
  name: 1,
  float: 2,
  int: 3,
  string: 4,
  tensor: 5,
  graph: 6,
  floats: 7,
  ints: 8,
  strings: 9,
  tensors: 10,
  graphs: 11,
  refAttrName: 21,
  sparseTensor: 22,
  sparseTensors: 23,
};
export const SPARSE = { values: 1, indices: 2, dims: 3 };
export const TENSOR = {
  dims: 1,
  dataType: 2,
  segment: 3,
  floatData: 4,
  int32Data: 5,
  stringData: 6,
  int64Data: 7,
  name: 8,
  rawData: 9,
  doubleData: 10,
  uint64Data: 11,
  docString: 12,
  externalData: 13,
  dataLocation: 14,
  metadataProps: 16,
};

export const STRING_TYPE = 8;

/** `field` holds the elements when `raw_data` does not. Types of under 8 bits have a whole byte in each number there. */
export type DataType =
  | { readonly dtype: DType; readonly field: number }
  | { readonly float: SmallFloat }
  | { readonly bits: 2 | 4; readonly isSigned: boolean };

const inInt32s = (dtype: DType): DataType => ({ dtype, field: TENSOR.int32Data });

export const DATA_TYPES: Readonly<Record<number, DataType | undefined>> = {
  1: { dtype: "float32", field: TENSOR.floatData },
  2: inInt32s("uint8"),
  3: inInt32s("int8"),
  4: inInt32s("uint16"),
  5: inInt32s("int16"),
  6: inInt32s("int32"),
  7: { dtype: "int64", field: TENSOR.int64Data },
  9: inInt32s("bool"),
  10: inInt32s("float16"),
  11: { dtype: "float64", field: TENSOR.doubleData },
  12: { dtype: "uint32", field: TENSOR.uint64Data },
  13: { dtype: "uint64", field: TENSOR.uint64Data },
  14: { dtype: "complex64", field: TENSOR.floatData },
  15: { dtype: "complex128", field: TENSOR.doubleData },
  16: inInt32s("bfloat16"),
  17: inInt32s("float8_e4m3fn"),
  18: { float: "float8_e4m3fnuz" },
  19: inInt32s("float8_e5m2"),
  20: { float: "float8_e5m2fnuz" },
  21: { bits: 4, isSigned: false },
  22: { bits: 4, isSigned: true },
  23: { float: "float4_e2m1fn_x2" },
  24: { float: "float8_e8m0fnu" },
  25: { bits: 2, isSigned: false },
  26: { bits: 2, isSigned: true },
};
