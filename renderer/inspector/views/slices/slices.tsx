import { type ReactNode, useMemo, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { isComplex } from "../../../../app/protocol/dtype.ts";
import { dimensionAlong, ORIGIN } from "../../../../app/protocol/slicing.ts";
import { valueTypeOf } from "../../../../app/protocol/view-geometry.ts";
import { selectionCode } from "../../../documents/tensor-code.ts";
import { unusedName } from "../../../documents/unused-name.ts";
import { useAxes } from "../../../state/coordinates.ts";
import type { Shown } from "../../../state/shown.ts";
import { type Size, useInnerSize } from "../../../ui/use-inner-size.ts";
import { fittedCell } from "../../canvas/geometry/layout.ts";
import { originFor } from "../../canvas/headers.ts";
import { Heatmap, HeatmapFoot, Notes } from "../../canvas/heatmap.tsx";
import { MARGIN_PIXELS } from "../../canvas/stage.ts";
import type { CanvasStyle } from "../../canvas/style.ts";
import { InsertButton } from "../../insert-button.tsx";
import {
  InspectionContext,
  type InspectionStore,
  useInspection,
  useInspectionStore,
} from "../../inspection.ts";
import type { PictureProps } from "../view.ts";
import { arrangementOf } from "./arrangement.ts";
import { Crosshairs } from "./crosshairs.tsx";
import { PLANES, planeSlicing, planeStores } from "./planes.ts";
import "./slices.css";

function styleOf(width: number, height: number): CanvasStyle {
  return {
    fit: (size, viewport, reading, _pixel, aspect) => {
      const room = aspect === "stretched" ? viewport : { width, height };
      const largest = { width: room.width / size.column, height: room.height / size.row };
      return { across: 1, fitted: fittedCell(size, viewport, "stretched", largest), reading };
    },
  };
}

interface PlanePictureProps extends PictureProps, Size {
  /** Where its foot goes, if it has the one that the planes share. */
  readonly foot: HTMLElement | null;
}

function PlanePicture({ width, height, foot, ...picture }: PlanePictureProps): ReactNode {
  const style = useMemo(() => styleOf(width, height), [width, height]);
  const { tensor } = picture;
  return (
    <Heatmap {...picture} style={style}>
      {(stage) => (
        <>
          <Crosshairs stage={stage} />
          {foot ? (
            createPortal(<HeatmapFoot stage={stage} tensor={tensor} style={style} />, foot)
          ) : (
            <Notes stage={stage} shape={tensor.operand.shape} />
          )}
        </>
      )}
    </Heatmap>
  );
}

/** Each slice is laid out as it is on screen. */
function codeOf(name: string, { operand }: Shown, stores: readonly InspectionStore[]): string {
  const slices = stores.map((store) => {
    const { slicing } = store.getState();
    const isTurned = dimensionAlong(slicing, "row") > dimensionAlong(slicing, "column");
    return selectionCode(name, slicing, operand.shape) + (isTurned ? ".T" : "");
  });
  const shown = isComplex(valueTypeOf(operand)) ? "slice.abs()" : "slice";
  const list = unusedName("slices");
  return `const ${list} = [${slices.join(", ")}];\nfor (const slice of ${list}) imshow(${shown});`;
}

/** Three planes through the focus. They share a foot, which is that of the one last pointed at. */
export function Slices({ tensor, scale, overlay }: PictureProps): ReactNode {
  const store = useInspectionStore();
  const slicing = useInspection((state) => state.slicing);
  const { stores, noteKeys } = useMemo(() => planeStores(store), [store]);
  const [active, setActive] = useState(0);
  const [focused, setFocused] = useState(0);
  const [foot, setFoot] = useState<HTMLElement | null>(null);
  const area = useRef<HTMLDivElement>(null);
  const room = useInnerSize(area) ?? { width: 0, height: 0 };
  const axes = useAxes(tensor.labels);
  const frames = PLANES.map((plane) => {
    const { x, y } = originFor({ slicing: planeSlicing(plane, slicing, ORIGIN), axes }, styleOf(0, 0), room);
    return { width: x + MARGIN_PIXELS, height: y + MARGIN_PIXELS };
  });
  const { lengths, widths, heights } = arrangementOf(axes, slicing, room, frames);

  const tracks = (pixels: readonly number[]): string =>
    pixels.map((each) => `minmax(${each}px, auto)`).join(" ");
  return (
    <div className="slices">
      <div
        ref={area}
        className="slices-planes"
        onPointerDownCapture={noteKeys}
        onKeyDownCapture={noteKeys}
        style={{ gridTemplateColumns: tracks(widths), gridTemplateRows: tracks(heights) }}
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
              <PlanePicture
                tensor={tensor}
                scale={scale}
                overlay={order === focused && overlay}
                width={lengths[PLANES[order].column]}
                height={lengths[PLANES[order].row]}
                foot={order === active ? foot : null}
              />
            </InspectionContext>
          </div>
        ))}
      </div>
      <div className="slices-foot">
        <div ref={setFoot} />
        <InsertButton
          label="Insert the three slices as code"
          tensor={tensor}
          variable="volume"
          write={(name) => codeOf(name, tensor, stores)}
        />
      </div>
    </div>
  );
}
