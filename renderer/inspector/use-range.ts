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

/** The range of a view that is fixed for the component's life. A scan reads it all, so it is repeated only on screen. */
export function useRange(
  view: ViewMetadata,
  version: number | undefined,
  onScreen: boolean,
): Latest<ValueRange> {
  const [scannedVersion, setScannedVersion] = useState(version);
  if (version !== scannedVersion && (onScreen || scannedVersion === undefined)) setScannedVersion(version);
  return useLatest(scannedVersion, (signal) => scan(view, signal));
}
