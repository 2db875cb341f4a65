import { existsSync } from "node:fs";
import type { RouteName, WindowEvent } from "../../app/protocol/ipc.ts";
import type { Running } from "../quit.ts";
import type { SettingsFile } from "../settings-file.ts";
import { showContextMenu } from "../window/menu.ts";
import type { Handlers } from "./gateway.ts";

export interface Services extends Running {
  readonly settings: SettingsFile;
  readonly onEvent: (event: WindowEvent) => void;
  /** Settles once the first tabs are open, with what the page has not been told yet. */
  readonly takeProblems: () => Promise<string[]>;
}

/** Each level is 20% larger than the last, and a step is half of one. */
const MOST_ZOOM_LEVELS = 4;

type WindowRoute = Extract<RouteName, `${"window" | "settings"}/${string}`>;

export function windowHandlers(services: Services): Pick<Handlers, WindowRoute> {
  const { window, engine, workspace, journal, keeper, settings, onEvent, takeProblems } = services;
  const page = window.webContents;
  return {
    "window/start": async () => {
      // A page that is loaded again counts its scans from the start.
      await engine.request("tensor/cancel-all-scans", {});
      const failures = await takeProblems();
      return { ...workspace.describe(), failures, activeId: workspace.activeId, settings: settings.current };
    },
    "window/close": () => {
      journal.discard();
      window.destroy();
    },
    "window/reload": () => keeper.reload(),
    "window/arrange": ({ tabIds, activeId }) => workspace.arrange(tabIds, activeId),
    "window/edit": ({ action }) => page[action](),
    "window/context-menu": ({ name }) => showContextMenu(name, settings.current, onEvent),
    "window/zoom": ({ step }) => {
      const level = step === 0 ? 0 : page.getZoomLevel() + step / 2;
      if (Math.abs(level) <= MOST_ZOOM_LEVELS) page.setZoomLevel(level);
    },

    "settings/set-theme": ({ theme }) => settings.change(() => ({ theme })),
    "settings/set-star": (choice) => settings.change(() => choice),
    "settings/clear-recent": () => settings.change(() => ({ recent: [] })),
    "settings/open-recent": async ({ path }) => {
      if (!settings.current.recent.includes(path)) throw new Error("That is not among the recent files.");
      const opened = await workspace.open([path]);
      if (!existsSync(path))
        settings.change(({ recent }) => ({ recent: recent.filter((other) => other !== path) }));
      return opened;
    },
  };
}
