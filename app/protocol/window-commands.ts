import type { CommandDescription } from "./commands.ts";

/** The commands that act on files, tabs and the window. */
export const WINDOW_COMMANDS = {
  newNotebook: { label: "New Notebook", menu: "File/open", shortcuts: ["Ctrl+N"] },
  open: { label: "Open…", menu: "File/open", shortcuts: ["Ctrl+O"] },
  openFolder: { label: "Open Folder…", menu: "File/open", shortcuts: ["Ctrl+Shift+O"] },
  openTree: { label: "Open Folder as One Tree…", menu: "File/open" },
  openRecent: { label: "Search Recent Files…", menu: "File/recent", shortcuts: ["Ctrl+R"] },
  clearRecent: { label: "Clear Recent Files", menu: "File/recent" },
  save: { label: "Save", menu: "File/save", shortcuts: ["Ctrl+S"] },
  saveAs: { label: "Save As…", menu: "File/save", shortcuts: ["Ctrl+Shift+S"] },
  closeTab: { label: "Close Tab", menu: "File/close", shortcuts: ["Ctrl+W"] },
  closeFolder: { label: "Close Folder", menu: "File/close" },
  closeWindow: { label: "Quit", menu: "File/close", shortcuts: ["Ctrl+Q"] },

  undo: { label: "Undo", menu: "Edit/undo", hint: "Ctrl+Z" },
  redo: { label: "Redo", menu: "Edit/undo", hint: "Ctrl+Shift+Z" },
  cut: { label: "Cut", menu: "Edit/clipboard", hint: "Ctrl+X" },
  copy: { label: "Copy", menu: "Edit/clipboard", hint: "Ctrl+C" },
  paste: { label: "Paste", menu: "Edit/clipboard", hint: "Ctrl+V" },
  selectAll: { label: "Select All", menu: "Edit/clipboard", hint: "Ctrl+A" },

  showPalette: { label: "Command Palette…", menu: "View/palette", shortcuts: ["Ctrl+Shift+P", "F1"] },
  toggleSidebar: { label: "Hide or Show the Sidebar", menu: "View/layout", shortcuts: ["Ctrl+B"] },
  nextRegion: { label: "Focus the Next Pane", menu: "View/layout", shortcuts: ["F6"] },
  previousRegion: { label: "Focus the Previous Pane", menu: "View/layout", shortcuts: ["Shift+F6"] },
  showTabs: { label: "Go to Tab…", menu: "View/tabs", shortcuts: ["Ctrl+P"] },
  nextTab: { label: "Next Tab", menu: "View/tabs", shortcuts: ["Ctrl+PageDown", "Ctrl+Tab"] },
  previousTab: { label: "Previous Tab", menu: "View/tabs", shortcuts: ["Ctrl+PageUp", "Ctrl+Shift+Tab"] },
  moveTabRight: { label: "Move Tab Right", menu: "View/tabs", shortcuts: ["Ctrl+Shift+PageDown"] },
  moveTabLeft: { label: "Move Tab Left", menu: "View/tabs", shortcuts: ["Ctrl+Shift+PageUp"] },
  systemTheme: { label: "System Theme", menu: "View/appearance", theme: "system" },
  lightTheme: { label: "Light Theme", menu: "View/appearance", theme: "light" },
  darkTheme: { label: "Dark Theme", menu: "View/appearance", theme: "dark" },
  zoomIn: {
    label: "Zoom In",
    menu: "View/zoom",
    shortcuts: ["Ctrl+=", "Ctrl++", "Ctrl+Shift++"],
    yields: true,
  },
  zoomOut: { label: "Zoom Out", menu: "View/zoom", shortcuts: ["Ctrl+-"], yields: true },
  resetZoom: { label: "Actual Size", menu: "View/zoom", shortcuts: ["Ctrl+0"], yields: true },
  reloadWindow: { label: "Reload Window", menu: "View/reload" },
  askAboutStarInNew: { label: "Stop at an Ambiguous * in New Notebooks", menu: "Run/language" },
  showManual: { label: "Manual", menu: "Help/manual", shortcuts: ["Shift+F1"] },
  openTour: { label: "Open the Tour", menu: "Help/examples" },
  openClassifier: { label: "Example: Train a Classifier", menu: "Help/examples" },
  openNaN: { label: "Example: Trace a NaN to Its Source", menu: "Help/examples" },
  openSvd: { label: "Example: Compress an Image by SVD", menu: "Help/examples" },
  openViews: { label: "Example: How Views Share Storage", menu: "Help/examples" },
} satisfies Record<string, CommandDescription>;

export type WindowCommand = keyof typeof WINDOW_COMMANDS;
