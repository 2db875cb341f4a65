import { COMMANDS } from "../../../app/protocol/commands.ts";
import { NOTEBOOK_COMMANDS, type NotebookCommand } from "../../../app/protocol/notebook-commands.ts";
import { type Press, shortcutText } from "../../ui/keys.ts";

/** How soon the second key of "D D" must follow the first. */
const SEQUENCE_MILLISECONDS = 1000;

/** Further keys, from classic Jupyter and VS Code. */
const ALSO: Partial<Record<NotebookCommand, readonly string[]>> = {
  undoCells: ["Ctrl+Z"],
  redoCells: ["Ctrl+Shift+Z", "Ctrl+Y"],
  cutCells: ["Ctrl+X"],
  copyCells: ["Ctrl+C"],
  pasteBelow: ["Ctrl+V"],
  find: ["F"],
  leaveEditor: ["Ctrl+M"],
  selectAbove: ["Up"],
  selectBelow: ["Down"],
  extendAbove: ["Shift+K"],
  extendBelow: ["Shift+J"],
  selectFirst: ["Ctrl+Home"],
  selectLast: ["Ctrl+End"],
  deleteCell: ["Delete"],
  moveUp: ["Alt+Up"],
  moveDown: ["Alt+Down"],
};

/** The keys that work in an editor or an output too. All others need the focus on the cell itself. */
const EDIT_MODE_KEYS = new Set(["Shift+Enter", "Ctrl+Enter", "Alt+Enter", "Ctrl+Shift+-", "Ctrl+M"]);

export function cellKeysOf(command: NotebookCommand): string[] {
  const { hint } = COMMANDS[command];
  return [...(hint ? [hint] : []), ...(ALSO[command] ?? [])];
}

export const ALL_NOTEBOOK_COMMANDS = Object.keys(NOTEBOOK_COMMANDS) as readonly NotebookCommand[];

const BINDINGS = new Map(
  ALL_NOTEBOOK_COMMANDS.flatMap((command) => cellKeysOf(command).map((keys) => [keys, command] as const)),
);

/** Gives a function that is told of every press, and answers with its command. */
export function createKeyReader(): (press: Press, commandMode: boolean) => NotebookCommand | undefined {
  let first: { readonly keys: string; readonly time: number } | undefined;
  return (press, commandMode) => {
    const keys = shortcutText(press);
    // A key that is held down must not delete cell after cell.
    const follows = first && !press.repeat && press.timeStamp - first.time < SEQUENCE_MILLISECONDS;
    const sequence = follows ? BINDINGS.get(`${first!.keys} ${keys}`) : undefined;
    first = commandMode && !sequence ? { keys, time: press.timeStamp } : undefined;
    if (commandMode) return sequence ?? BINDINGS.get(keys);
    return EDIT_MODE_KEYS.has(keys) ? BINDINGS.get(keys) : undefined;
  };
}
