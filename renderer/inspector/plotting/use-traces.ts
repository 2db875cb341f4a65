import { useMemo } from "react";
import type { Overview } from "../../../app/protocol/scans.ts";
import { narrow } from "../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { type Scanned, useScan } from "../../scanning/use-scan.ts";
import type { LineWindow } from "./line-window.ts";

/** Some lines from position `start` to `end`, reduced to bins. */
export interface Trace extends LineWindow {
  readonly binSize: number;
  readonly overview: Overview;
}

/** No fewer than a screen has pixels across, so that the whole line is read once, whatever the plot's size. */
const WHOLE_BINS = 4096;
/** A line this short is read whole even while zoomed in, so that zooming out has something to show at once. */
const QUICK_ELEMENTS = 2 ** 22;

export interface Traces {
  /** The finest that has been read of the window. */
  readonly trace: Trace | undefined;
  /** False while the trace is stale, or coarser than the screen. */
  readonly isExact: boolean;
  readonly scanned: Scanned<Overview>;
}

function useTrace(
  lines: Operand,
  part: Omit<Trace, "overview"> | undefined,
  version: string | undefined,
): [Trace | undefined, Scanned<Overview>] {
  const scanned = useScan(
    "tensor/overview",
    part && { operand: narrow(lines, 2, part.start, part.end - part.start), binShape: [1, 1, part.binSize] },
    version,
    part,
  );
  const { value, tag } = scanned;
  const { start = 0, end = 0, binSize = 1 } = tag ?? {};
  return [
    useMemo(() => value && { start, end, binSize, overview: value }, [value, start, end, binSize]),
    scanned,
  ];
}

export function useTraces(
  lines: Operand,
  version: string | undefined,
  shown: LineWindow,
  pixels: number,
): Traces {
  const count = lines.shape[2];
  const wholeBinSize = Math.ceil(count / WHOLE_BINS);
  const length = shown.end - shown.start;
  // Bins of a power of two, in pages, so that a small pan or zoom reads nothing new and the envelope does not shimmer.
  const binSize = 2 ** Math.floor(Math.log2(Math.max(1, length / pixels)));
  const page = 512 * binSize;
  const start = Math.max(0, (Math.floor(shown.start / page) - 1) * page);
  const end = Math.min(count, (Math.ceil(shown.end / page) + 1) * page);
  const wantsDetail = wholeBinSize > Math.max(1, length / pixels);
  const wantsWhole = !wantsDetail || count <= QUICK_ELEMENTS;

  const [whole, wholeScan] = useTrace(
    lines,
    wantsWhole ? { start: 0, end: count, binSize: wholeBinSize } : undefined,
    version,
  );
  const [detail, detailScan] = useTrace(lines, wantsDetail ? { start, end, binSize } : undefined, version);
  const covers = wantsDetail && detail && detail.start <= shown.start && detail.end >= shown.end;
  const scanned = wantsDetail ? detailScan : wholeScan;
  return { trace: covers ? detail : (whole ?? detail), isExact: scanned.isCurrent, scanned };
}
