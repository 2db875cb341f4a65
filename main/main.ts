import { app, dialog, nativeTheme } from "electron";
import { join } from "node:path";
import { createEngine } from "../app/engine/engine.ts";
import type { WindowEvent } from "../app/protocol/ipc.ts";
import type { Settings } from "../app/protocol/settings.ts";
import { namedFiles } from "./command-line.ts";
import { errorMessage } from "../app/engine/error-message.ts";
import { openGateway, sendEvent } from "./ipc/gateway.ts";
import { createHandlers } from "./ipc/handlers.ts";
import { handOver, OpenRequests } from "./open-requests.ts";
import { guardQuitting } from "./quit.ts";
import { Journal } from "./recovery/journal.ts";
import { SettingsFile } from "./settings-file.ts";
import { installMenu } from "./window/menu.ts";
import { PageKeeper } from "./window/page-keeper.ts";
import { declarePageScheme, PAGE_URL, servePage } from "./window/page-protocol.ts";
import { bringForward, createWindow } from "./window/window.ts";
import { firstTabId, openFirstTabs } from "./workspace/first-tabs.ts";
import { Workspace } from "./workspace/workspace.ts";

/** This file runs as dist/main/main.js. */
const root = join(import.meta.dirname, "../..");

function start(named: readonly string[], requests: OpenRequests): void {
  const userDataFolder = app.getPath("userData");
  const onEvent = (event: WindowEvent): void => sendEvent(page, event);

  // Those from before there is a page wait for its first request.
  let earlyProblems: string[] | undefined = [];
  const onProblem = (message: string): void =>
    void (earlyProblems?.push(message) ?? onEvent({ kind: "problem", message }));
  const takeProblems = async (): Promise<string[]> => {
    await opening;
    const problems = earlyProblems ?? [];
    earlyProblems = undefined;
    return problems;
  };

  const follow = (current: Settings): void => {
    nativeTheme.themeSource = current.theme;
    // A page that hangs could not pass the command on.
    installMenu(current, (event) =>
      event.kind === "command" && event.command === "reloadWindow" ? keeper.reload() : onEvent(event),
    );
  };
  const settings = new SettingsFile(userDataFolder, {
    onProblem,
    onChange: (current) => {
      follow(current);
      onEvent({ kind: "settings", settings: current });
    },
  });
  follow(settings.current);

  servePage(join(root, "dist/renderer"));
  const window = createWindow(
    join(root, "dist/preload/preload.cjs"),
    join(root, "dist/icons/256.png"),
    userDataFolder,
  );
  const page = window.webContents;
  const keeper = new PageKeeper(window, {
    onCrash: (cause) =>
      void (earlyProblems ??= []).push(
        `The window crashed (${cause}) and was loaded again. Text, variables and running cells are kept.`,
      ),
    onGivingUp: (cause) => journal.keep({ kind: "page", cause }),
  });
  const engine = createEngine();
  engine.listen((event) => {
    if (event.kind === "data-file") workspace.relay(event.fileId, event.event);
    else if (event.kind === "series") onEvent(event);
  });
  const workspace: Workspace = new Workspace({
    engine,
    examplesFolder: join(root, "examples"),
    starIsMatmul: () => settings.current.starIsMatmul,
    onEvent,
    onChange: (isUrgent) => (isUrgent ? journal.writeText() : journal.noteChange()),
    onUsed: (paths) => settings.addRecent(paths),
  });
  const journal = new Journal({
    draw: (figure) => engine.request("plot/picture", { figure, zoom: 1 }),
    root: join(userDataFolder, "recovery"),
    session: () => workspace.session,
    onProblem,
  });
  journal.recordCrashes();
  const handlers = createHandlers({
    window,
    engine,
    workspace,
    journal,
    settings,
    keeper,
    onEvent,
    takeProblems,
  });
  openGateway(page, handlers, (dropped) => workspace.open(dropped));
  guardQuitting({ window, engine, workspace, journal, keeper });
  void window.loadURL(PAGE_URL);

  const openLater = async (paths: readonly string[]): Promise<void> => {
    await opening;
    if (window.isDestroyed()) return;
    bringForward(window);
    const { failures, ...opened } = await workspace.open(paths);
    failures.forEach(onProblem);
    // For a page that is still loading, and hears no event.
    workspace.activeId = firstTabId(opened) ?? workspace.activeId;
    onEvent({ kind: "opened", opened: { ...opened, failures: [] } });
  };
  const first = [...named, ...requests.listen((paths) => void openLater(paths))];
  // Quitting may take seconds, in which a new command must open a window of its own.
  window.on("closed", () => app.releaseSingleInstanceLock());
  const opening = openFirstTabs({ workspace, journal, userDataFolder, named: first }).then(
    (problems) => problems.forEach(onProblem),
    (error: unknown) => onProblem(errorMessage(error)),
  );
}

const named = namedFiles(process.argv, process.cwd(), process.defaultApp === true);
const requests = new OpenRequests();
// A checkout always opens a window, so that what has just been built is what runs.
if (app.isPackaged && handOver(named)) app.exit();

declarePageScheme();
// Not awaited: Electron is ready only after this module has finished loading.
app
  .whenReady()
  .then(() => start(named, requests))
  .catch((error: unknown) => {
    console.error(error);
    dialog.showErrorBox("Kindling could not start", errorMessage(error));
    app.exit(1);
  });
