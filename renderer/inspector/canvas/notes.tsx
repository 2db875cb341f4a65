import type { ReactNode } from "react";
import { picksText } from "../../../app/protocol/slicing.ts";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import { isStorageGone } from "../../scanning/scan.ts";
import type { Frame } from "./frame.ts";
import type { Stage } from "./stage.ts";
import type { TileStore } from "./tiles/tile-store.ts";
import { useRestingFrame } from "./use-frames.ts";

function caveatOf({ cover, naming }: Frame, { tiles }: Stage, shape: readonly number[]): string | undefined {
  if (tiles.error && !isStorageGone(tiles.error)) return tiles.error.message;
  if (tiles.isOtherSlice) return `Still showing [${picksText(naming.slicing, shape)}]`;
  if (!cover.isComplete)
    return cover.standIns.length > 0 ? "Partly a coarser picture" : "Striped parts are not yet read";
  return cover.isStale ? "Showing earlier values" : undefined;
}

function Progress({ tiles, label }: { readonly tiles: TileStore; readonly label: string }): ReactNode {
  const { progress, isCancelled: cancelled } = tiles;
  const scan = { progress, cancelled, cancel: () => tiles.cancel(), restart: () => tiles.resume() };
  return <ScanProgress scan={scan} label={label} />;
}

/** Says whatever keeps the picture from being the whole, present truth, and how far reading has got. */
export function Notes({
  stage,
  shape,
}: {
  readonly stage: Stage;
  readonly shape: readonly number[];
}): ReactNode {
  const frame = useRestingFrame(stage);
  const caveat = frame && caveatOf(frame, stage, shape);
  return (
    <div className="heatmap-notes">
      {caveat ? (
        <div className="heatmap-caveat" role="note">
          <p data-caveat>{caveat}</p>
          <Progress tiles={stage.tiles} label="Picture" />
        </div>
      ) : (
        <Progress tiles={stage.wholeTiles} label="Minimap" />
      )}
    </div>
  );
}
