import type { ReactNode } from "react";
import { elementCount } from "../../app/protocol/view-geometry.ts";
import type { Shown } from "../state/shown.ts";
import { shapeText } from "../ui/format.ts";
import { Empty } from "./empty.tsx";
import { InspectionContext } from "./inspection.ts";
import { inspectionFor } from "./inspections.ts";

interface InspectingProps {
  readonly stateKey: string;
  readonly shown: Shown;
  readonly children: ReactNode;
}

/** Gives its children an inspection. They stay mounted while only the tensor's sizes or storage change. */
export function Inspecting({ stateKey, shown, children }: InspectingProps): ReactNode {
  const { shape, dtype } = shown.operand;
  if (elementCount(shape) === 0) {
    return (
      <Empty>
        This {shapeText(shape)} {dtype} tensor has no elements.
      </Empty>
    );
  }
  return (
    <InspectionContext key={[stateKey, dtype, shape.length].join()} value={inspectionFor(stateKey, shown)}>
      {children}
    </InspectionContext>
  );
}
