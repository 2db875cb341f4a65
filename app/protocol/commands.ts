export interface CommandDescription {
  readonly label: string;
  /** Pressed with Ctrl (Command on macOS). `key` is a `KeyboardEvent.key` that Electron's accelerators also accept. */
  readonly shortcut?: { readonly key: string; readonly shift?: boolean };
}

const commands = {
  newNotebook: { label: "New Notebook", shortcut: { key: "N" } },
  open: { label: "Open…", shortcut: { key: "O" } },
  save: { label: "Save", shortcut: { key: "S" } },
  saveAs: { label: "Save As…", shortcut: { key: "S", shift: true } },
  closeTab: { label: "Close Tab", shortcut: { key: "W" } },
  closeWindow: { label: "Quit", shortcut: { key: "Q" } },
  addCodeCell: { label: "Add Code Cell" },
  addMarkdownCell: { label: "Add Markdown Cell" },
  deleteCell: { label: "Delete Cell" },
  restoreCell: { label: "Restore Deleted Cell" },
  runAll: { label: "Run All", shortcut: { key: "Enter", shift: true } },
  stop: { label: "Stop", shortcut: { key: "." } },
  restart: { label: "Restart" },
  nextTab: { label: "Next Tab", shortcut: { key: "PageDown" } },
  previousTab: { label: "Previous Tab", shortcut: { key: "PageUp" } },
  openTour: { label: "Open the Tour" },
} satisfies Record<string, CommandDescription>;

export type Command = keyof typeof commands;

/** What the user can ask of the window. Main builds the menus from this table, and the renderer binds its keys. */
export const COMMANDS: Readonly<Record<Command, CommandDescription>> = commands;
