import { useState } from "react";
import type { ValueRange } from "../../app/protocol/tiles.ts";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import { request } from "../shell/bridge.ts";
import { attempt } from "../shell/store.ts";
import { type Latest, useLatest } from "../shell/use-latest.ts";

let lastScanId = 0;

function scan(view: ViewMetadata, signal: AbortSignal): Promise<ValueRange> {
  const scanId = ++lastScanId;
  signal.addEventListener("abort", () => attempt(request("tensor/cancel-scan", { scanId })));
  return request("tensor/scan", { scanId, view });
}

/** The range of a view. A scan reads it all, so it is repeated only on screen. */
export function useRange(
  view: ViewMetadata,
  version: number | undefined,
  onScreen: boolean,
): Latest<ValueRange> {
  const key = version === undefined ? undefined : JSON.stringify([view, version]);
  const [scannedKey, setScannedKey] = useState(key);
  if (key !== scannedKey && (onScreen || scannedKey === undefined)) setScannedKey(key);
  return useLatest(scannedKey, (signal) => scan(view, signal));
}
