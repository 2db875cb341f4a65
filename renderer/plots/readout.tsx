import type { ReactNode } from "react";
import { colourOf } from "../../app/drawing/marks.ts";
import type { Chart } from "../../app/protocol/figure.ts";
import type { Scene } from "./chart-canvas.ts";
import { hitsAt } from "./hover.ts";
import type { Pointer } from "./use-chart-input.ts";

interface ReadoutProps {
  readonly chart: Chart;
  readonly scene: Scene;
  readonly pointer: Pointer;
}

/** Rings the points under the pointer, and gives their exact values beside it. */
export function Readout({ chart, scene, pointer }: ReadoutProps): ReactNode {
  const { left, top, width, height } = pointer;
  const hits = hitsAt(chart, scene.sample, { ...scene, width, height }, left, top);
  if (hits.length === 0) return null;
  const shade = hits.find((hit) => hit.shade !== undefined)?.shade;
  return (
    <div className="plot-hover">
      {hits.map(({ index, left, top }) => (
        <b key={index} style={{ left, top, borderColor: colourOf(chart, index) }} />
      ))}
      <table
        role="status"
        aria-label="Values"
        style={left > width / 2 ? { right: width - left + 14 } : { left: left + 14 }}
      >
        <tbody>
          {hits.map(({ index, name, x, y }) => (
            <tr key={index}>
              <th>
                <i style={{ background: colourOf(chart, index) }} />
                {name}
              </th>
              <td>{x}</td>
              <td>{y}</td>
            </tr>
          ))}
          {shade !== undefined && (
            <tr>
              <th />
              <td colSpan={2}>c = {shade}</td>
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}
