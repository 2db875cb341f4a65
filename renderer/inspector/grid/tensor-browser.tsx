import { type ReactNode, useState } from "react";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { defaultMapping } from "./grid-layout.ts";
import "./grid.css";
import { IndexStepper } from "../dimensions/index-stepper.tsx";
import { TensorGrid, type TensorGridProps } from "./tensor-grid.tsx";

interface TensorBrowserProps extends Omit<TensorGridProps, "mapping"> {
  /** A summary to show above the values. */
  readonly children: ReactNode;
}

/** The small grid under a cell: a tensor of any rank, one plane at a time. Its shape is fixed for the component's life. */
export function TensorBrowser({ children, ...grid }: TensorBrowserProps): ReactNode {
  const { shape } = grid.view;
  const [mapping, setMapping] = useState(() => defaultMapping(shape.length));
  const empty = elementCount(shape) === 0;
  return (
    <div className="tensor-browser">
      <div className="tensor-summary">{children}</div>
      {shape.length > 2 && !empty && (
        <div className="steppers" onClick={(event) => event.stopPropagation()}>
          {mapping.map(
            (index, dimension) =>
              typeof index === "number" && (
                <IndexStepper
                  key={dimension}
                  dimension={dimension}
                  size={shape[dimension]}
                  index={index}
                  onChange={(next) => setMapping(mapping.with(dimension, next))}
                >
                  dim {dimension}
                </IndexStepper>
              ),
          )}
          <code className="hint">
            [{mapping.map((index) => (typeof index === "number" ? index : ":")).join(", ")}]
          </code>
        </div>
      )}
      {empty ? <p className="grid-empty hint">No elements</p> : <TensorGrid {...grid} mapping={mapping} />}
    </div>
  );
}
