import { lazy, type ReactNode, Suspense, useRef } from "react";
import type { Figure } from "../../app/protocol/figure.ts";
import { useStorageVersion } from "../state/storage-versions.ts";
import { useNearScreen } from "../ui/use-near-screen.ts";
import { ImageView } from "./image-view.tsx";
import "./plots.css";

const ChartView = lazy(async () => ({ default: (await import("./chart-view.tsx")).ChartView }));

interface PlotOutputProps {
  readonly figure: Figure;
  readonly text: string;
  readonly png: string | undefined;
  readonly onInspect: () => void;
}

function LivePlot({ figure, text, onInspect }: PlotOutputProps): ReactNode {
  const element = useRef<HTMLElement>(null);
  const isNear = useNearScreen(element, 600);
  return (
    <figure ref={element} className="plot" data-kind={figure.kind} aria-label={text}>
      {figure.kind === "image" ? (
        <ImageView image={figure} isNear={isNear} onInspect={onInspect} />
      ) : (
        <Suspense>
          <ChartView chart={figure} isNear={isNear} />
        </Suspense>
      )}
    </figure>
  );
}

function useIsGone(figure: Figure): boolean {
  const view = figure.kind === "image" ? figure.view : figure.series[0]?.y;
  return useStorageVersion(view) === null;
}

/** A plot, or its stored picture once its kernel has gone. */
export function PlotOutput(props: PlotOutputProps): ReactNode {
  const { figure, text, png } = props;
  if (!useIsGone(figure) || !png) return <LivePlot {...props} />;
  return <img className="output-image" src={`data:image/png;base64,${png}`} alt={text} />;
}
