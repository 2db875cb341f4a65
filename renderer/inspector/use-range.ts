import { useState } from "react";
import type { Statistics } from "../../app/protocol/scans.ts";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import { type Scanned, useScan } from "../scanning/use-scan.ts";

/** The statistics of a view that stays the same. A scan reads it all, so it is repeated only on screen. */
export function useRange(
  view: ViewMetadata,
  version: number | undefined,
  onScreen: boolean,
): Scanned<Statistics> {
  const [scanned, setScanned] = useState(version);
  if (version !== scanned && (onScreen || scanned === undefined)) setScanned(version);
  return useScan("tensor/statistics", { operand: view }, scanned?.toString());
}
