import { app, Menu, type MenuItemConstructorOptions } from "electron";
import { type Command, COMMANDS } from "../../app/protocol/commands.ts";

const separator: MenuItemConstructorOptions = { type: "separator" };

export function installMenu(onCommand: (command: Command) => void): void {
  const items = (...commands: Command[]): MenuItemConstructorOptions[] =>
    commands.map((command) => {
      const { label, shortcut } = COMMANDS[command];
      return {
        id: command,
        label,
        accelerator: shortcut && `CommandOrControl+${shortcut.shift ? "Shift+" : ""}${shortcut.key}`,
        // The page binds the keys, ahead of the editor, which would otherwise take some of them.
        registerAccelerator: false,
        click: () => onCommand(command),
      };
    });

  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  const template: MenuItemConstructorOptions[] = [
    {
      label: "&File",
      submenu: [
        ...items("newNotebook", "open"),
        separator,
        ...items("save", "saveAs"),
        separator,
        ...items("closeTab", "closeWindow"),
      ],
    },
    {
      label: "&Edit",
      submenu: [
        { role: "cut" },
        { role: "copy" },
        { role: "paste" },
        separator,
        ...items("addCodeCell", "addMarkdownCell", "deleteCell", "restoreCell"),
      ],
    },
    {
      label: "&View",
      submenu: [
        ...items("nextTab", "previousTab"),
        separator,
        { role: "zoomIn" },
        { role: "zoomOut" },
        { role: "resetZoom" },
        { role: "togglefullscreen" },
      ],
    },
    { label: "&Run", submenu: items("runAll", "stop", "restart") },
    { label: "&Help", submenu: [...items("openTour"), { role: "about" }] },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
