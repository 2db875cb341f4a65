// Where the installed app starts, as dist/main/installed.js. The `kindling` script asks for the command.
import { app } from "electron";
import { behaveAsNode } from "./behave-as-node.ts";

const load = (path: string): Promise<unknown> =>
  import(/* @vite-ignore */ new URL(path, import.meta.url).href);

if (app.commandLine.hasSwitch("kindling-command")) {
  // Chromium reads no switch after a "--".
  process.argv = [
    process.execPath,
    import.meta.filename,
    ...process.argv.slice(process.argv.indexOf("--") + 1),
  ];
  behaveAsNode();
  // With no file to record in, this only makes WebAssembly's faults errors, as they are under Node.
  (await import("../../app/engine/crashes.ts")).recordCrashes("");
  await load("../node/cli.js");
  // Until this module has loaded, Electron runs Node's event loop alone. So Chromium never starts, and
  // neither looks for a display nor takes over the signals.
  await new Promise(() => {});
} else {
  await load("main.js");
}
