import { naming } from "../../torch/declaration/naming.ts";
import type { Chart } from "../../protocol/figure.ts";
import type { Plot } from "../types.ts";
import { type Drawn, showAlike, showFigure } from "./handle.ts";
import { Layer } from "./layer.ts";
import type { SeriesKind } from "./series-arguments.ts";

/** A chart has a layer for each call that drew in it, and each layer has a handle. */
export function seriesPlot(chartKind: SeriesKind, first: readonly unknown[]): Plot {
  const layers: Layer[] = [];

  function draw(): Drawn {
    const drawn = layers.map((layer) => layer.draw(chartKind));
    const axes = Object.assign({}, ...layers.map((layer) => layer.axes())) as Partial<Chart>;
    return {
      figure: { kind: chartKind, ...axes, series: drawn.flatMap(({ series }) => series) },
      keep: drawn,
    };
  }

  function addLayer(kind: SeriesKind, given: readonly unknown[]): Plot {
    const layer = new Layer(kind, layers);
    layer.replace(given);
    layers.push(layer);
    return {
      push(...point: unknown[]): void {
        naming("push", () => layer.push(point));
        changed();
      },
      update(...next: unknown[]): void {
        naming("update", () => layer.replace(next));
        changed();
      },
      plot: (...more: unknown[]) => naming("plot", () => overlay("line", more)),
      scatter: (...more: unknown[]) => naming("scatter", () => overlay("scatter", more)),
    };
  }

  function overlay(kind: SeriesKind, given: readonly unknown[]): Plot {
    const added = addLayer(kind, given);
    showAlike(added, handle);
    changed();
    return added;
  }

  const handle = addLayer(chartKind, first);
  const changed = showFigure(handle, draw);
  return handle;
}
