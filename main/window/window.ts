import { BrowserWindow, nativeImage, nativeTheme } from "electron";
import { lockDownContents, lockDownSession } from "./lockdown.ts";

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
