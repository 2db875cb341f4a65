import type { Payload } from "../../app/protocol/ipc.ts";
import { request } from "../state/bridge.ts";
import { attempt } from "../state/store.ts";

const KEYS = { undo: "z", redo: "Z", cut: "x", copy: "c", paste: "v", selectAll: "a" };

/**
 * Does for the Edit menu what the action's keys would. A cell, an editor and a grid each have their own meaning for
 * them, and where none takes the keys, the browser acts.
 */
export function edit(action: Payload<"window/edit">["action"]): void {
  const key = KEYS[action];
  const letter = key.toUpperCase();
  const press = new KeyboardEvent("keydown", {
    key,
    code: `Key${letter}`,
    // Monaco reads only this.
    keyCode: letter.charCodeAt(0),
    [navigator.userAgent.includes("Macintosh") ? "metaKey" : "ctrlKey"]: true,
    shiftKey: key === letter,
    bubbles: true,
    cancelable: true,
  });
  if ((document.activeElement ?? document.body).dispatchEvent(press))
    attempt(request("window/edit", { action }));
}
