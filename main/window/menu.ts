import { app, Menu, type MenuItemConstructorOptions } from "electron";
import {
  ALL_COMMANDS,
  type Command,
  COMMANDS,
  keysOf,
  type MenuGroup,
  MENUS,
} from "../../app/protocol/commands.ts";

type Item = MenuItemConstructorOptions;

function commandItem(command: Command, onCommand: (command: Command) => void): Item {
  const { label } = COMMANDS[command];
  const keys = keysOf(command);
  // An accelerator cannot spell two presses.
  const isSequence = keys?.includes(" ") === true;
  return {
    id: command,
    label: isSequence ? `${label}  (${keys})` : label,
    accelerator: isSequence ? undefined : keys?.replace("Ctrl", "CommandOrControl"),
    // The page binds the keys, ahead of the editor, which would otherwise take some of them.
    registerAccelerator: false,
    click: () => onCommand(command),
  };
}

export function installMenu(onCommand: (command: Command) => void): void {
  const extras: Partial<Record<string, Item[]>> = {
    "Edit/clipboard": [{ role: "cut" }, { role: "copy" }, { role: "paste" }],
    "View/zoom": [
      { role: "zoomIn" },
      { role: "zoomOut" },
      { role: "resetZoom" },
      { role: "togglefullscreen" },
    ],
    "Help/help": [{ role: "about" }],
  } satisfies Partial<Record<MenuGroup, Item[]>>;
  const itemsOf = (group: string): Item[] => [
    ...ALL_COMMANDS.filter((command) => COMMANDS[command].menu === group).map((command) =>
      commandItem(command, onCommand),
    ),
    ...(extras[group] ?? []),
  ];

  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  const template = Object.entries(MENUS).map(([name, groups]) => ({
    label: `&${name}`,
    // Electron drops a line that divides nothing.
    submenu: groups.flatMap((group): Item[] => [{ type: "separator" }, ...itemsOf(`${name}/${group}`)]),
  }));
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
