// The actions that change a tensor. Each returns the text of its notice.
import { type Edit, isSameView, refusalToWrite, type ValueBlock } from "../../../app/protocol/edits.ts";
import { columnsOf } from "../../../app/protocol/labels.ts";
import {
  boxOf,
  partOf,
  selectedSlicing,
  type Selection,
  type Slicing,
} from "../../../app/protocol/slicing.ts";
import { counted } from "../../../app/text/numbers.ts";
import { whileEditing } from "../../documents/save-data-file.ts";
import { holdRuns, request } from "../../state/bridge.ts";
import type { Shown } from "../../state/shown.ts";
import { whileWaiting } from "./notices.tsx";
import { coveredBy, inTensorOrder, namesAcross } from "./placing.ts";
import { type ActionContext, setEditingState } from "./state.ts";

export function readOnlyReason({ operand, notebookId, inFile }: Shown): string | undefined {
  if (operand.minus)
    return "A difference is read-only, since it is worked out from A and B. Edit one of them.";
  const isMember = inFile && !inFile.accessor.startsWith("(") && isSameView(inFile.view, operand);
  if (notebookId === undefined && !isMember)
    return "These values are read-only, since they are worked out from others.";
  return refusalToWrite(operand);
}

/** A notebook's edit may wait long for its cell, and is no part of a save. */
export function asEdit<Result>({ inFile }: Shown, work: Promise<Result>): Promise<Result> {
  return inFile ? whileEditing(work) : work;
}

export function checkEditable(tensor: Shown): void {
  const reason = readOnlyReason(tensor);
  if (reason) throw new Error(reason);
}

let lastParse: Promise<unknown> = Promise.resolve();

/** Holds back undos and runs until an edit's text has been parsed, so that they happen after that edit. */
export function beforeRuns(block: Promise<ValueBlock>): Promise<ValueBlock> {
  lastParse = block.catch(() => undefined);
  holdRuns(lastParse);
  return block;
}

/** Null if the user, told what it would cost, does not want the edit. */
function send(tensor: Shown, edit: Edit): Promise<number | null> {
  if (tensor.inFile)
    return whileWaiting(
      tensor,
      { text: "Making the edit…" },
      request("file/edit", { ...tensor.inFile, edit }),
    );
  const target = { view: tensor.operand, path: tensor.path };
  const text = "Waiting for the running cell, which takes the edit between two of its operations.";
  return whileWaiting(
    tensor,
    { text },
    request("kernel/edit", { notebookId: tensor.notebookId!, target, edit }),
  );
}

export async function write(
  tensor: Shown,
  slicing: Slicing,
  selection: Selection,
  block: ValueBlock,
): Promise<string> {
  const picks = selectedSlicing(slicing, selection).map((pick) =>
    typeof pick === "number" ? pick : { start: pick.start, count: pick.count, step: pick.step },
  );
  const refusal = refusalToWrite(tensor.operand, partOf(tensor.operand, picks));
  if (refusal) throw new Error(refusal);
  const values = inTensorOrder(block, slicing);
  const count = await send(tensor, { kind: "write", picks, values });
  if (count === null) return "Nothing was changed.";
  setEditingState(tensor, { lastEdit: { picks, values } });
  return `Set ${counted(count, "element")}.`;
}

export function readTyped({ operand: { engineId, dtype } }: Shown, text: string): Promise<ValueBlock> {
  return beforeRuns(request("values/read-typed", { engineId, text, dtype }));
}

export async function fillWithZero({ tensor, inspection }: ActionContext): Promise<string> {
  const { slicing, selection } = inspection.getState();
  return write(tensor, slicing, selection, await readTyped(tensor, "0"));
}

export async function paste({ tensor, inspection }: ActionContext): Promise<string> {
  const { slicing, selection } = inspection.getState();
  const { first, size } = boxOf(selection);
  const block = await beforeRuns(
    request("values/read-clipboard", {
      engineId: tensor.operand.engineId,
      dtype: tensor.operand.dtype,
      rows: size.row,
      columns: size.column,
      names: namesAcross(columnsOf(tensor.labels), slicing)?.slice(first.column),
    }),
  );
  const covered = coveredBy(block, slicing, selection);
  inspection.setState({ selection: covered });
  return write(tensor, slicing, covered, block);
}

export async function undoOrRedoEdit({ tensor }: ActionContext, kind: "undo" | "redo"): Promise<string> {
  await lastParse;
  const count = await send(tensor, { kind });
  return `${kind === "undo" ? "Undid" : "Redid"} the edit of ${counted(count!, "element")}.`;
}
