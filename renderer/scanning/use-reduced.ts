import { useEffect, useLayoutEffect } from "react";
import type { Reduced, Reducing } from "../../app/protocol/scans.ts";
import type { Operand } from "../../app/protocol/view.ts";
import { pin } from "./reduced-answers.ts";
import { type Scanned, useScan } from "./use-scan.ts";

/** As `useScan`. The views in its value can be read like any others, for as long as they are its value. Without an
 * operand, it lets them go. */
export function useReduced<Tag = undefined>(
  operand: Operand | undefined,
  reducing: Reducing,
  version: string | undefined,
  tag?: Tag,
): Scanned<Reduced, Tag> {
  const scanned = useScan("tensor/reduce", operand && { operand, ...reducing }, version, tag);
  useLayoutEffect(() => scanned.value && pin(scanned.value), [scanned.value]);
  const [isWanted, { forget, value }] = [operand !== undefined, scanned];
  useEffect(() => void (isWanted || forget()), [isWanted, forget, value]);
  return scanned;
}
