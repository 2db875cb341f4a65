import type { Labels } from "../../app/protocol/labels.ts";
import type { VariablePath } from "../../app/protocol/variable-path.ts";
import type { Operand, ViewMetadata } from "../../app/protocol/view.ts";

/** A tensor that the inspector is given to show. */
export interface Shown {
  readonly title: string;
  /** An expression that gives it in a cell: `model.layers[0]`, or `torch.load("a.npy")`. A result has none. */
  readonly code?: string;
  readonly operand: Operand;
  /** Its dimensions' names and coordinates, which `useAxes` reads, and its units and attributes. A table's columns are among them. */
  readonly labels?: Labels;
  /** As in `TensorMember`. */
  readonly chunks?: readonly number[];
  /** Known to be a picture, which opens as one. */
  readonly isImage?: boolean;
  /** The notebook whose kernel may edit it. */
  readonly notebookId?: number;
  /** The member of an open file that it is, which is edited there. With neither, it is read-only. */
  readonly inFile?: { readonly fileId: number; readonly accessor: string; readonly view: ViewMetadata };
  /** The variable that holds it. An edit goes to whichever tensor is there by then. */
  readonly path?: VariablePath;
}

/** A shown tensor whose writes are being followed. It has at least one element. */
export interface Watched extends Shown {
  /**
   * Changes whenever the values may have: on a write, and when a name moves to another storage. Undefined until it
   * is known and while the storage is gone, when the last values stay on show and nothing is read.
   */
  readonly version: string | undefined;
}
