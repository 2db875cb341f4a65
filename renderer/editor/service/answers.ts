// What the language service tells the window. Every offset is in a cell's own text.
import type { TextRange } from "../../../app/language/typed/two-way-text.ts";
import type { VariablePath } from "../../../app/protocol/variable-path.ts";

export interface Problem extends TextRange {
  readonly message: string;
  /** A name that no cell declares, but the kernel may have all the same. */
  readonly missingName?: string;
}

export interface Completion {
  readonly name: string;
  /** TypeScript's word, such as "method". */
  readonly kind: string;
  /** Lower comes first. */
  readonly rank: string;
  /** The type that it belongs to, where that is not the one the checker sees at the caret. */
  readonly owner?: "Tensor";
}

export interface Completions {
  readonly items: readonly Completion[];
  /** What an item replaces. */
  readonly range: TextRange;
  /** The offset of the dot that the caret follows. */
  readonly dot?: number;
  /** The quote of the string that the caret is in. */
  readonly quote?: string;
  /** Set after `.` or `["` on a value that the kernel may hold. */
  readonly object?: VariablePath;
  /** Set in a string that may name a file, with the text before the caret and whether the call asks for one. */
  readonly file?: { readonly typed: string; readonly isExpected: boolean };
}

export interface Description {
  /** TypeScript. */
  readonly code: string;
  /** Markdown. */
  readonly docs: string;
}

/** One side of a product, as far as its shape can be worked out. */
export type Factor =
  | { readonly kind: "number" }
  | { readonly kind: "value"; readonly path: VariablePath | undefined; readonly isTensor: boolean }
  | { readonly kind: "transposed"; readonly of: Factor }
  | {
      readonly kind: "product";
      readonly operator: ProductOperator;
      readonly left: Factor;
      readonly right: Factor;
    };

export type ProductOperator = "*" | ".*" | "@";

export type Hover = TextRange &
  (
    | { readonly kind: "name"; readonly description: Description; readonly path: VariablePath | undefined }
    | {
        readonly kind: "product";
        readonly operator: ProductOperator;
        readonly left: Factor;
        readonly right: Factor;
      }
  );

export interface Signature {
  readonly label: string;
  /** Ranges of the label. */
  readonly parameters: readonly [start: number, end: number][];
  readonly activeParameter: number;
  readonly docs: string;
}

export interface Signatures {
  readonly signatures: readonly Signature[];
  readonly active: number;
}

export interface Definition {
  readonly cellId: string;
  readonly offset: number;
}
