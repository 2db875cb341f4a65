import { app, Menu, type MenuItemConstructorOptions } from "electron";
import { homedir } from "node:os";
import {
  ALL_COMMANDS,
  type Command,
  COMMANDS,
  CONTEXT_MENUS,
  type ContextMenuName,
  keysOf,
  type MenuGroup,
  MENUS,
} from "../../app/protocol/commands.ts";
import type { WindowEvent } from "../../app/protocol/ipc.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import type { Settings } from "../../app/protocol/settings.ts";

type Item = MenuItemConstructorOptions;
type Listener = (event: WindowEvent) => void;

const SEPARATOR: Item = { type: "separator" };

function commandItem(command: Command, settings: Settings, onEvent: Listener): Item {
  const { label, theme } = COMMANDS[command];
  const keys = keysOf(command);
  // An accelerator cannot spell two presses.
  const isSequence = keys?.includes(" ") === true;
  return {
    id: command,
    label: isSequence ? `${label}  (${keys})` : label,
    accelerator: isSequence ? undefined : keys?.replace("Ctrl", "CommandOrControl"),
    // The page binds the keys, ahead of the editor, which would otherwise take some of them.
    registerAccelerator: false,
    ...(theme && { type: "radio", checked: theme === settings.theme }),
    click: () => onEvent({ kind: "command", command }),
  };
}

function recentItem(path: string, onEvent: Listener): Item {
  const shown = path.startsWith(`${homedir()}/`) ? path.replace(homedir(), "~") : path;
  // A single "&" would mark the next letter as the item's key.
  return { label: visible(shown).replaceAll("&", "&&"), click: () => onEvent({ kind: "open-recent", path }) };
}

/** To be called again when the settings change, since a menu cannot be edited. */
export function installMenu(settings: Settings, onEvent: Listener): void {
  const recent = settings.recent.map((path) => recentItem(path, onEvent));
  const arrangements: Partial<Record<string, (items: Item[]) => Item[]>> = {
    "File/recent": (items) => [
      { id: "recent", label: "Open Recent", submenu: [...recent, SEPARATOR, ...items] },
    ],
    "View/zoom": (items) => [...items, { role: "togglefullscreen" }],
    "Help/help": (items) => [...items, { role: "about" }],
  } satisfies Partial<Record<MenuGroup, (items: Item[]) => Item[]>>;
  const itemsOf = (group: string): Item[] => {
    const commands = ALL_COMMANDS.filter((command) => COMMANDS[command].menu === group);
    const items = commands.map((command) => commandItem(command, settings, onEvent));
    return arrangements[group]?.(items) ?? items;
  };

  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  const template = Object.entries(MENUS).map(([name, groups]) => ({
    label: `&${name}`,
    // Electron drops a line that divides nothing.
    submenu: groups.flatMap((group) => [SEPARATOR, ...itemsOf(`${name}/${group}`)]),
  }));
  // macOS gives the first menu the app's name, whatever is in it.
  const own: Item[] = process.platform === "darwin" ? [{ role: "appMenu" }] : [];
  Menu.setApplicationMenu(Menu.buildFromTemplate([...own, ...template]));
}

export function showContextMenu(name: ContextMenuName, settings: Settings, onEvent: Listener): void {
  const template = CONTEXT_MENUS[name].flatMap((group) => [
    SEPARATOR,
    ...group.map((command) => commandItem(command, settings, onEvent)),
  ]);
  Menu.buildFromTemplate(template).popup();
}
