import { BrowserWindow, nativeImage, nativeTheme, type Session, type WebContents } from "electron";
import { PAGE_ORIGIN } from "./page-protocol.ts";

const LOCAL_PREFIXES = [`${PAGE_ORIGIN}/`, "data:", "devtools:"];

/** A second wall behind the page's CSP. Cells use Node's network, which this does not touch. */
function lockDownSession(session: Session): void {
  // The spell checker would download dictionaries.
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
  session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.setPermissionCheckHandler(() => false);
  session.on("will-download", (event) => event.preventDefault());
  session.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !LOCAL_PREFIXES.some((prefix) => url.startsWith(prefix)) }),
  );
}

function lockDownContents(contents: WebContents): void {
  contents.on("will-frame-navigate", (event) => event.preventDefault());
  contents.on("will-attach-webview", (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: "deny" }));
  contents.setWebRTCIPHandlingPolicy("disable_non_proxied_udp");
}

export function createWindow(preload: string, icon: string): BrowserWindow {
  const window = new BrowserWindow({
    title: "Kindling",
    icon: nativeImage.createFromPath(icon),
    width: 1440,
    height: 900,
    minWidth: 860,
    minHeight: 480,
    // The page's own background, so that nothing flashes before it paints.
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#1b1b1d" : "#ffffff",
    webPreferences: { preload, sandbox: true, contextIsolation: true, spellcheck: false },
  });
  lockDownSession(window.webContents.session);
  lockDownContents(window.webContents);
  return window;
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.focus();
}
