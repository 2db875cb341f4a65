import type { ReactNode } from "react";
import { elementCount } from "../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import { shapeText } from "../shell/format.ts";
import { Empty } from "./empty.tsx";
import { InspectionContext } from "./inspection.ts";
import { inspectionFor } from "./inspections.ts";

interface InspectingProps {
  readonly stateKey: string;
  readonly view: ViewMetadata;
  readonly children: ReactNode;
}

/** Gives its children an inspection. They stay mounted while only the tensor's sizes or storage change. */
export function Inspecting({ stateKey, view: { shape, dtype }, children }: InspectingProps): ReactNode {
  if (elementCount(shape) === 0) {
    return (
      <Empty>
        This {shapeText(shape)} {dtype} tensor has no elements.
      </Empty>
    );
  }
  return (
    <InspectionContext key={[stateKey, dtype, shape.length].join()} value={inspectionFor(stateKey, shape)}>
      {children}
    </InspectionContext>
  );
}
