// The variables of a MATLAB 4 file: matrices of doubles, one after another, which may be text or a sparse matrix's entries.
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { asType } from "../../torch/elements/copy.ts";
import { toList } from "../../torch/elements/read.ts";
import { sub } from "../../torch/operations/arithmetic.ts";
import { narrow, select } from "../../torch/operations/views.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { damaged, within } from "../format.ts";
import type { Source } from "../io/source.ts";
import { ENCODING, withLabels } from "../labels.ts";
import { unread } from "../members.ts";
import { fromCoordinates } from "../sparse.ts";
import type { Allowance } from "./allowance.ts";
import { Bytes } from "./bytes.ts";
import { complexOf } from "./complex.ts";
import { nameIn } from "./elements.ts";
import type { Variable } from "./names.ts";
import { SPARSE_ENCODING, sparseFrom } from "./sparse.ts";
import { codesAt, fromBytesOfText } from "./text.ts";
import { inShape, textOf } from "./values.ts";

const HEADING_BYTES = 20;
const LONGEST_NAME = 4096;
const HELD_TYPES: readonly DType[] = ["float64", "float32", "int32", "int16", "uint16", "uint8"];
const KINDS = ["numbers", "text", "sparse"] as const;

interface Matrix {
  readonly kind: (typeof KINDS)[number];
  readonly held: DType;
  readonly shape: readonly [rows: number, columns: number];
  readonly isComplex: boolean;
  readonly nameLength: number;
}

/** Its first number's decimal digits give the machine, a zero, the stored type and the kind. Undefined if it is not valid. */
function headingAt(bytes: Bytes, position: number): Matrix | undefined {
  const [code, rows, columns, imaginary, nameLength] = [0, 4, 8, 12, 16].map((at) =>
    bytes.uint32(position + at),
  );
  const [held, kind] = [HELD_TYPES.at(Math.floor(code / 10) % 100), KINDS.at(code % 10)];
  // Machines past the first two are the VAX and the Cray, whose numbers are not IEEE's.
  if (code >= 2000 || !held || !kind || imaginary > 1 || nameLength === 0 || nameLength > LONGEST_NAME)
    return undefined;
  return { kind, held, shape: [rows, columns], isComplex: imaginary === 1, nameLength };
}

/** The file in the byte order in which it starts with a matrix, since it has no signature. */
export function asVersion4(source: Source): Bytes | undefined {
  if (source.size < HEADING_BYTES) return undefined;
  return [false, true]
    .map((isBigEndian) => new Bytes(source, isBigEndian))
    .find((bytes) => headingAt(bytes, 0));
}

/** `table` has each entry's row, column, real part and perhaps imaginary part, and then a row with the shape. */
function sparseOf(table: Tensor): object {
  const [count, width] = [table.sizes[0] - 1, table.sizes[1]];
  if (count < 0 || (width !== 3 && width !== 4)) throw damaged("it is no table of a sparse matrix's entries");
  const shape = toList(narrow(select(table, 0, count), 0, 0, 2)) as number[];
  if (!shape.every(Number.isSafeInteger)) throw damaged("its shape is not whole");
  const column = (index: number): Tensor => viewOf(table, [count], [1], table.offset + index * (count + 1));
  const values = width === 4 ? complexOf(column(2), column(3))! : column(2);
  const indices = sub(asType(viewOf(table, [2, count], [count + 1, 1]), "int64"), 1);
  const matrix = sparseFrom(shape, { table }, () => fromCoordinates(shape, indices, values));
  return withLabels(matrix, { attributes: [[ENCODING, { ...SPARSE_ENCODING }]] });
}

function valueOf(bytes: Bytes, start: number, matrix: Matrix, path: string, allowance: Allowance): unknown {
  const { kind, held, shape, isComplex } = matrix;
  const count = shape[0] * shape[1];
  if (kind === "text") {
    const refusal = allowance.refusalOfText(shape, 0);
    return refusal
      ? unread(refusal)
      : textOf(path, shape, codesAt(bytes, start, count, held), fromBytesOfText);
  }
  const part = (index: number): Tensor =>
    bytes.numbers(start + index * count * ELEMENT_BYTES[held], count, held, "float64");
  if (kind === "sparse") return sparseOf(inShape(part(0), shape));
  return inShape(isComplex ? complexOf(part(0), part(1))! : part(0), shape);
}

export function* variablesOfVersion4(bytes: Bytes, allowance: Allowance): Generator<Variable> {
  for (let position = 0; position < bytes.source.size;) {
    const matrix = headingAt(bytes, position);
    if (!matrix) throw damaged(`no matrix starts at byte ${position}`);
    const { kind, held, shape, isComplex, nameLength } = matrix;
    const name = nameIn(bytes.read(position + HEADING_BYTES, nameLength));
    const start = position + HEADING_BYTES + nameLength;
    const length = shape[0] * shape[1] * ELEMENT_BYTES[held] * (isComplex && kind !== "sparse" ? 2 : 1);
    bytes.source.checkHas(start, length, `the variable "${name}"`);
    yield {
      name,
      value: within(`variable "${name}"`, () => valueOf(bytes, start, matrix, `/${name}`, allowance)),
    };
    position = start + length;
  }
}
