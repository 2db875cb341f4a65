import { NOTEBOOK_COMMANDS } from "./notebook-commands.ts";
import type { Theme } from "./settings.ts";
import { WINDOW_COMMANDS } from "./window-commands.ts";

/** The menus from left to right, each with its groups from top to bottom. A line divides two groups. */
export const MENUS = {
  File: ["open", "recent", "save", "close"],
  Edit: ["undo", "clipboard", "cells", "find", "select"],
  Cell: ["add", "arrange", "type", "outputs"],
  View: ["palette", "layout", "tabs", "appearance", "zoom", "reload"],
  Run: ["cell", "many", "kernel", "language"],
  Help: ["manual", "examples", "help"],
} as const;

export type MenuName = keyof typeof MENUS;
export type MenuGroup = { [Name in MenuName]: `${Name}/${(typeof MENUS)[Name][number]}` }[MenuName];

export interface CommandDescription {
  readonly label: string;
  /** Within its group, a command stands in this table's order. */
  readonly menu: MenuGroup;
  /**
   * Bound everywhere in the window, ahead of the editor; the first is shown. Modifiers come in the order
   * "Ctrl+Alt+Shift+", Ctrl being Command on macOS, and then a `KeyboardEvent.key` that Electron also accepts.
   */
  readonly shortcuts?: readonly string[];
  /** Its shortcuts act only when what has the focus makes no use of them. */
  readonly yields?: boolean;
  /** The theme that it chooses, which is ticked while that one is in use. */
  readonly theme?: Theme;
  /** Keys that are shown but bound elsewhere, since they depend on the focus: "Shift+Enter", or "D D" for two presses. */
  readonly hint?: string;
}

const commands = { ...WINDOW_COMMANDS, ...NOTEBOOK_COMMANDS };

export type Command = keyof typeof commands;

/** What the user can ask of the window. The menus and the palette list this table, and the renderer binds its keys. */
export const COMMANDS: Readonly<Record<Command, CommandDescription>> = commands;

export const ALL_COMMANDS = Object.keys(COMMANDS) as readonly Command[];

/** What a right click offers, by what it is on. A line divides two groups. */
export const CONTEXT_MENUS = {
  field: [["undo", "redo"], ["cut", "copy", "paste"], ["selectAll"]],
  selectedText: [["copy"]],
  cell: [
    ["runSelected"],
    ["cutCells", "copyCells", "pasteBelow"],
    ["insertAbove", "insertBelow"],
    ["clearOutputs", "deleteCell"],
  ],
} as const satisfies Record<string, readonly (readonly Command[])[]>;

export type ContextMenuName = keyof typeof CONTEXT_MENUS;

/** The keys to show beside a command. */
export function keysOf(command: Command): string | undefined {
  const { shortcuts, hint } = COMMANDS[command];
  return shortcuts?.[0] ?? hint;
}
