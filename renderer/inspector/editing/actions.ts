// Everything that can be done with a selection. The menus and the keys both come from here.
import { isComplex } from "../../../app/protocol/dtype.ts";
import { columnsOf } from "../../../app/protocol/labels.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import { addAsCell, codeOfLastEdit, codeOfSelection, copyCode, copyValues } from "./copying.ts";
import { startDraft } from "./drafts.ts";
import { asEdit, checkEditable, fillWithZero, paste, undoOrRedoEdit } from "./edits.ts";
import { exportPicture, exportValues, type ExportExtent } from "./exporting.ts";
import { withNotice } from "./notices.tsx";
import { namesAcross } from "./placing.ts";
import { editingState, type ActionContext } from "./state.ts";

export interface SelectionAction {
  readonly label: string;
  /** The menus show the first. */
  readonly keys?: readonly string[];
  readonly writes?: boolean;
  readonly isOffered?: (context: ActionContext) => boolean;
  readonly run: (context: ActionContext) => Promise<string | void>;
}

export const EDIT_CELL: SelectionAction = {
  label: "Edit cell",
  keys: ["Enter", "F2"],
  writes: true,
  run: (context) => startDraft(context, false),
};
export const COPY: SelectionAction = {
  label: "Copy",
  keys: ["Ctrl+C"],
  run: (context) => copyValues(context, false),
};
export const PASTE: SelectionAction = { label: "Paste", keys: ["Ctrl+V"], writes: true, run: paste };

const hasEdit = ({ tensor }: ActionContext): boolean => editingState(tensor).lastEdit !== undefined;

export const ACTION_GROUPS: readonly (readonly SelectionAction[])[] = [
  [
    EDIT_CELL,
    {
      label: "Fill with a value…",
      keys: ["Ctrl+Enter"],
      writes: true,
      run: (context) => startDraft(context, true),
    },
    { label: "Fill with zero", keys: ["Delete"], writes: true, run: fillWithZero },
    { label: "Undo", keys: ["Ctrl+Z"], writes: true, run: (context) => undoOrRedoEdit(context, "undo") },
    {
      label: "Redo",
      keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
      writes: true,
      run: (context) => undoOrRedoEdit(context, "redo"),
    },
  ],
  [
    COPY,
    {
      label: "Copy with column names",
      isOffered: ({ tensor, inspection }) =>
        namesAcross(columnsOf(tensor.labels), inspection.getState().slicing) !== undefined,
      run: (context) => copyValues(context, true),
    },
    PASTE,
  ],
  [
    {
      label: "Copy selection as code",
      keys: ["Ctrl+Shift+C"],
      run: async (context) => copyCode(await codeOfSelection(context)),
    },
    {
      label: "Insert selection as code",
      keys: ["Ctrl+I"],
      run: async (context) => addAsCell(context, await codeOfSelection(context)),
    },
    {
      label: "Copy last edit as code",
      isOffered: hasEdit,
      run: (context) => copyCode(codeOfLastEdit(context)),
    },
    {
      label: "Insert last edit as code",
      isOffered: hasEdit,
      run: (context) => addAsCell(context, codeOfLastEdit(context)),
    },
  ],
];

function exportsOf(extent: ExportExtent, name: string): SelectionAction[] {
  return [
    { label: `${name} as .npy…`, run: (context) => exportValues(context, extent, "npy") },
    {
      label: `${name} as CSV…`,
      isOffered: ({ tensor }) => !isComplex(valueTypeOf(tensor.operand)),
      run: (context) => exportValues(context, extent, "csv"),
    },
  ];
}

export const EXPORT_GROUPS: readonly (readonly SelectionAction[])[] = [
  exportsOf("selection", "Selection"),
  exportsOf("slice", "Slice"),
  exportsOf("tensor", "Whole tensor"),
  [{ label: "Picture as PNG…", run: exportPicture }],
];

export function actionFor({
  key,
  ctrlKey,
  metaKey,
  shiftKey,
  altKey,
}: KeyboardEvent): SelectionAction | undefined {
  const modifiers = `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}`;
  const pressed = modifiers + (key.length === 1 ? key.toUpperCase() : key);
  return ACTION_GROUPS.flat().find(({ keys }) => keys?.includes(pressed));
}

export function perform(action: SelectionAction, context: ActionContext): void {
  void withNotice(context.tensor, () => {
    if (!action.writes) return action.run(context);
    checkEditable(context.tensor);
    return asEdit(context.tensor, action.run(context));
  });
}
