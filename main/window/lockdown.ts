import type { Session, WebContents } from "electron";
import { PAGE_ORIGIN } from "./page-protocol.ts";

const LOCAL_PREFIXES = [`${PAGE_ORIGIN}/`, "data:", "devtools:"];

/** A second wall behind the page's CSP. Cells use Node's network, which this does not touch. */
export function lockDownSession(session: Session): void {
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

export function lockDownContents(contents: WebContents): void {
  contents.on("will-frame-navigate", (event) => event.preventDefault());
  contents.on("will-attach-webview", (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: "deny" }));
  contents.setWebRTCIPHandlingPolicy("disable_non_proxied_udp");
}
