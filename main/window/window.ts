import { BrowserWindow, nativeImage, nativeTheme, screen, type Session, type WebContents } from "electron";
import { PAGE_ORIGIN } from "./page-protocol.ts";
import { onScreen, type Placement, readPlacement, writePlacement } from "./placement.ts";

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

/** A window that has closed no longer tells its bounds, and one that is destroyed gives no warning. */
function keepPlacement(window: BrowserWindow, userDataFolder: string): void {
  const read = (): Placement => ({ ...window.getNormalBounds(), isMaximized: window.isMaximized() });
  let placement = read();
  const note = (): void => void (placement = read());
  window.on("resize", note).on("move", note).on("maximize", note).on("unmaximize", note);
  window.on("closed", () => writePlacement(userDataFolder, placement));
}

export function createWindow(preload: string, icon: string, userDataFolder: string): BrowserWindow {
  const last = readPlacement(userDataFolder);
  const screens = [screen.getPrimaryDisplay(), ...screen.getAllDisplays()].map(({ workArea }) => workArea);
  const window = new BrowserWindow({
    title: "Kindling",
    icon: nativeImage.createFromPath(icon),
    ...(last ? onScreen(last, screens) : { width: 1440, height: 900 }),
    minWidth: 860,
    minHeight: 480,
    // The page's own background, so that nothing flashes before it paints.
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#1b1b1d" : "#ffffff",
    webPreferences: { preload, sandbox: true, contextIsolation: true, spellcheck: false },
  });
  if (last?.isMaximized) window.maximize();
  keepPlacement(window, userDataFolder);
  lockDownSession(window.webContents.session);
  lockDownContents(window.webContents);
  return window;
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.focus();
}
