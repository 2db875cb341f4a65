import "@fontsource-variable/inter/index.css";
import "@fontsource-variable/inter/wght-italic.css";
import "@fontsource-variable/jetbrains-mono/index.css";
import "./ui/theme.css";
import "./ui/controls.css";
import { createRoot } from "react-dom/client";
import { CODE_FONT } from "./editor/monaco.ts";
import { keepStoringPictures } from "./plots/store-pictures.ts";
import { bindCommands, bindContextMenu, bindShortcuts } from "./shell/commands.ts";
import { Shell } from "./shell/shell.tsx";
import { startWindow } from "./shell/start.ts";

bindCommands();
bindShortcuts();
bindContextMenu();
keepStoringPictures();

// Monaco measures its font once, so the font must be there first.
await Promise.all([startWindow(), document.fonts.load(`1em ${CODE_FONT}`)]);
createRoot(document.getElementById("root")!).render(<Shell />);
