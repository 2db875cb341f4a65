import { type ReactNode, useMemo, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { byAxis, ORIGIN, type Position, sizeOf, type Slicing } from "../../../../app/protocol/slicing.ts";
import { type Axes, useAxes } from "../../../state/coordinates.ts";
import { useInnerSize } from "../../../ui/use-inner-size.ts";
import { fittedCell } from "../../canvas/geometry/layout.ts";
import { Heatmap, HeatmapFoot, Notes } from "../../canvas/heatmap.tsx";
import { physicalAspect } from "../../canvas/opening.ts";
import type { CanvasStyle } from "../../canvas/style.ts";
import { selectionCode } from "../../editing/code.ts";
import { InsertButton } from "../../insert-button.tsx";
import { InspectionContext, useInspection, useInspectionStore } from "../../inspection.ts";
import type { PictureProps } from "../view.ts";
import { Crosshairs } from "./crosshairs.tsx";
import { PLANES, planeSlicing, planeStore } from "./planes.ts";
import "./slices.css";

/** About what a plane's headers and scroll bars take. */
const FRAME = { width: 56, height: 36 };
/** An axis is stretched to at least this share of the longest. */
const LEAST_SHARE = 1 / 5;

/** The length of each axis on screen, with one scale for all three, and the proportions of a voxel where those are known. */
function lengthsOf(axes: Axes, slicing: Slicing, width: number, height: number): Position {
  const [front, side, top] = PLANES.map((plane) =>
    physicalAspect(axes, planeSlicing(plane, slicing, ORIGIN)),
  );
  const column = front ?? 1;
  const voxel = { row: 1, column, layer: side ?? column / (top ?? 1) };
  const extents = byAxis((axis) => sizeOf(slicing)[axis] * voxel[axis]);
  const least = Math.max(...Object.values(extents)) * LEAST_SHARE;
  const shares = byAxis((axis) => Math.max(extents[axis], least));
  const scale = Math.min(
    (width - 2 * FRAME.width) / (shares.column + shares.layer),
    (height - 2 * FRAME.height) / (shares.row + shares.layer),
  );
  return byAxis((axis) => Math.max(1, Math.floor(shares[axis] * scale)));
}

function styleOf(width: number, height: number): CanvasStyle {
  return {
    fit: (size, viewport, reading, _pixel, aspect) => {
      const room = aspect === "stretched" ? viewport : { width, height };
      const largest = { width: room.width / size.column, height: room.height / size.row };
      return { across: 1, fitted: fittedCell(size, viewport, "stretched", largest), reading };
    },
  };
}

/** Three planes through the focus. They share a foot, which is that of the one last pointed at. */
export function Slices({ tensor, scale, overlay }: PictureProps): ReactNode {
  const store = useInspectionStore();
  const slicing = useInspection((state) => state.slicing);
  const stores = useMemo(() => PLANES.map((plane) => planeStore(store, plane)), [store]);
  const [active, setActive] = useState(0);
  const [focused, setFocused] = useState(0);
  const [foot, setFoot] = useState<HTMLElement | null>(null);
  const area = useRef<HTMLDivElement>(null);
  const { width = 0, height = 0 } = useInnerSize(area) ?? {};
  const { layer, row, column } = lengthsOf(useAxes(tensor.labels), slicing, width, height);
  const styles = useMemo(() => {
    const lengths = { layer, row, column };
    return PLANES.map((plane) => styleOf(lengths[plane.column], lengths[plane.row]));
  }, [layer, row, column]);

  const write = (name: string): string => {
    const slices = stores.map((each) =>
      selectionCode("volume", each.getState().slicing, tensor.operand.shape),
    );
    return `const volume = ${name};\nconst slices = [${slices.join(", ")}];\nfor (const slice of slices) imshow(slice);`;
  };
  const share = (length: number, frame: number): string => `minmax(0, ${length + frame}fr)`;
  return (
    <div className="slices">
      <div
        ref={area}
        className="slices-planes"
        style={{
          gridTemplateColumns: `${share(column, FRAME.width)} ${share(layer, FRAME.width)}`,
          gridTemplateRows: `${share(row, FRAME.height)} ${share(layer, FRAME.height)}`,
        }}
      >
        {stores.map((each, order) => (
          <div
            key={order}
            className="slices-plane"
            role="group"
            aria-label={`Slice ${order + 1} of 3`}
            onPointerEnter={() => setActive(order)}
            onFocus={() => {
              setActive(order);
              setFocused(order);
            }}
          >
            <InspectionContext value={each}>
              <Heatmap
                tensor={tensor}
                scale={scale}
                overlay={order === focused && overlay}
                style={styles[order]}
              >
                {(stage) => (
                  <>
                    <Crosshairs stage={stage} />
                    {order === active && foot ? (
                      createPortal(<HeatmapFoot stage={stage} tensor={tensor} style={styles[order]} />, foot)
                    ) : (
                      <Notes stage={stage} shape={tensor.operand.shape} />
                    )}
                  </>
                )}
              </Heatmap>
            </InspectionContext>
          </div>
        ))}
        <div className="slices-corner">
          <InsertButton label="Insert the three slices as code" tensor={tensor} write={write} />
        </div>
      </div>
      <div ref={setFoot} className="slices-foot" />
    </div>
  );
}
