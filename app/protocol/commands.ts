import { NOTEBOOK_COMMANDS } from "./notebook-commands.ts";

/** The menus from left to right, each with its groups from top to bottom. A line divides two groups. */
export const MENUS = {
  File: ["open", "save", "close"],
  Edit: ["undo", "clipboard", "cells", "find", "select"],
  Cell: ["add", "arrange", "type", "outputs"],
  View: ["palette", "layout", "tabs", "appearance", "zoom", "reload"],
  Run: ["cell", "many", "kernel"],
  Help: ["help"],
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
  /** Keys that are shown but bound elsewhere, since they depend on the focus: "Shift+Enter", or "D D" for two presses. */
  readonly hint?: string;
}

const commands = {
  newNotebook: { label: "New Notebook", menu: "File/open", shortcuts: ["Ctrl+N"] },
  open: { label: "Open…", menu: "File/open", shortcuts: ["Ctrl+O"] },
  save: { label: "Save", menu: "File/save", shortcuts: ["Ctrl+S"] },
  saveAs: { label: "Save As…", menu: "File/save", shortcuts: ["Ctrl+Shift+S"] },
  closeTab: { label: "Close Tab", menu: "File/close", shortcuts: ["Ctrl+W"] },
  closeWindow: { label: "Quit", menu: "File/close", shortcuts: ["Ctrl+Q"] },

  ...NOTEBOOK_COMMANDS,

  nextTab: { label: "Next Tab", menu: "View/tabs", shortcuts: ["Ctrl+PageDown", "Ctrl+Tab"] },
  previousTab: { label: "Previous Tab", menu: "View/tabs", shortcuts: ["Ctrl+PageUp", "Ctrl+Shift+Tab"] },
  openTour: { label: "Open the Tour", menu: "Help/help" },
} satisfies Record<string, CommandDescription>;

export type Command = keyof typeof commands;

/** What the user can ask of the window. The menus and the palette list this table, and the renderer binds its keys. */
export const COMMANDS: Readonly<Record<Command, CommandDescription>> = commands;

export const ALL_COMMANDS = Object.keys(COMMANDS) as readonly Command[];

/** The keys to show beside a command. */
export function keysOf(command: Command): string | undefined {
  const { shortcuts, hint } = COMMANDS[command];
  return shortcuts?.[0] ?? hint;
}
