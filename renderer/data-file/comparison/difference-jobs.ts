// The reading that a comparison needs, as jobs for a queue.
import { NO_TOLERANCE, type PendingScan } from "../../../app/protocol/checkpoint-comparison.ts";
import { type Fingerprint, fingerprintOf } from "../../../app/protocol/matching/fingerprints.ts";
import type { Difference, Tolerance } from "../../../app/protocol/scans.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../../app/protocol/view.ts";
import { scan } from "../../scanning/scan.ts";
import { request } from "../../state/bridge.ts";
import type { Job } from "../table/scan-queue.ts";

export function fingerprintJob(view: ViewMetadata, id: string): Job<Fingerprint> {
  return {
    id,
    elementCount: 0,
    run: (signal, onProgress) =>
      fingerprintOf(view, {
        tile: (sample) => request("tensor/tile", { view: sample }),
        statistics: (operand) => scan("tensor/statistics", { operand }, { signal, onProgress }),
      }),
  };
}

interface Known {
  job?: Job<Difference>;
  tolerance?: string;
  found?: Difference;
}

/** The jobs for one reading of two files. A pair is not read again when others are matched, or needlessly for a new tolerance. */
export class DifferenceJobs {
  readonly #known = new Map<string, Known>();

  jobFor({ id, operand, isExact }: PendingScan, chosen: Tolerance): Job<Difference> {
    const [key, tolerance] = [JSON.stringify([id, operand]), isExact ? NO_TOLERANCE : chosen];
    const known = this.#known.get(key) ?? {};
    this.#known.set(key, known);
    if (known.job && known.tolerance === JSON.stringify(tolerance)) return known.job;
    known.tolerance = JSON.stringify(tolerance);
    known.job = {
      id,
      elementCount: elementCount(operand.shape),
      run: async (signal, onProgress) =>
        known.found && known.found.largest <= tolerance.absolute
          ? { ...known.found, outsideCount: 0 }
          : (known.found = await scan("tensor/difference", { operand, tolerance }, { signal, onProgress })),
    };
    return known.job;
  }
}
