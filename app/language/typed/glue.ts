// The names that typed code calls in place of the tensor syntax, and their declarations.
import { PREFIX } from "../helpers.ts";

export const GLUE = {
  add: `${PREFIX}add`,
  arithmetic: `${PREFIX}arithmetic`,
  compare: `${PREFIX}compare`,
  unary: `${PREFIX}unary`,
  slices: `${PREFIX}slices`,
  indices: `${PREFIX}indices`,
  loosen: `${PREFIX}loosen`,
} as const;

export const isGlue = (name: string): boolean => name.startsWith(PREFIX);

const withTensor = (name: string): string => `
  function ${name}(left: Tensor, right: any): Tensor;
  function ${name}(left: any, right: Tensor): Tensor;`;

const withNumbers = (name: string): string => `
  function ${name}(left: number | boolean, right: number | boolean): number;
  function ${name}(left: bigint, right: bigint): bigint;
  function ${name}(left: any, right: any): any;`;

/**
 * Follows the declarations of the library, in the same module. Only a tensor's rank says whether `x[0]` or `a * b`
 * is a number, and a 0-d tensor acts as one, so to the checker every tensor is a number too. An operand of type `any`
 * takes the overload that names `any`, because the checker looks for supertypes first.
 */
export const GLUE_DECLARATIONS = `
interface TensorMembers { [index: number]: Tensor; ${GLUE.slices}: Tensor }
interface OneBased<Self> { [index: number]: Tensor }
interface Storage { [index: number]: number }
declare global {
  /** An array of numbers with any number of dimensions, over storage that it may share with other tensors. */
  type Tensor = TensorMembers & number;
  /** The tensor library, with PyTorch's names in camelCase. */
  const torch: Torch;
  namespace torch { type Tensor = globalThis.Tensor }
  var WebAssembly: any;
  interface ReadonlyArray<T> { ${GLUE.slices}: readonly T[] }
  interface Array<T> { ${GLUE.slices}: readonly T[] }

  function ${GLUE.add}(left: string, right: any): string;
  function ${GLUE.add}(left: any, right: string): string;
  ${withTensor(GLUE.add)}${withNumbers(GLUE.add)}
  ${withTensor(GLUE.arithmetic)}${withNumbers(GLUE.arithmetic)}
  ${withTensor(GLUE.compare)}
  function ${GLUE.compare}(left: {}, right: {}): boolean;
  function ${GLUE.compare}(left: any, right: any): any;
  function ${GLUE.unary}(operand: Tensor): Tensor;
  function ${GLUE.unary}(operand: number | boolean | string): number;
  function ${GLUE.unary}(operand: any): any;
  function ${GLUE.slices}(...bounds: any[]): "${GLUE.slices}";
  function ${GLUE.indices}(...indices: any[]): number;
  function ${GLUE.loosen}(value: any): any;
}
export {};
`;
