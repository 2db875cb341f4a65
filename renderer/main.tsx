import "@fontsource-variable/inter/index.css";
import "@fontsource-variable/inter/wght-italic.css";
import "@fontsource-variable/jetbrains-mono/index.css";
import "./shell/theme.css";
import "./shell/controls.css";
import { createRoot } from "react-dom/client";
import { receiveDataFileEvent } from "./data-file/data-actions.ts";
import { CODE_FONT } from "./editor/monaco.ts";
import { reportModifiedTabs } from "./notebook/document-actions.ts";
import { receiveKernelEvent } from "./notebook/kernel-inbox.ts";
import { keepStoringPictures } from "./plots/store-pictures.ts";
import { request } from "./shell/bridge.ts";
import { bindShortcuts, runCommand } from "./shell/commands.ts";
import { Shell } from "./shell/shell.tsx";
import { showOpened } from "./shell/tab-actions.ts";

window.kindling.onEvent((message) => {
  if (message.kind === "command") runCommand(message.command);
  else if (message.kind === "data-file") receiveDataFileEvent(message.fileId, message.event);
  else receiveKernelEvent(message.notebookId, message.event);
});
bindShortcuts();
reportModifiedTabs();
keepStoringPictures();

// Monaco measures its font once, so the font must be there first.
const [opened] = await Promise.all([request("window/start", {}), document.fonts.load(`1em ${CODE_FONT}`)]);
showOpened(opened);
createRoot(document.getElementById("root")!).render(<Shell />);
