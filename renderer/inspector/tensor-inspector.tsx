import { Grid3x3 } from "lucide-react";
import { type ReactNode, use, useMemo } from "react";
import { elementCount } from "../../app/protocol/view-geometry.ts";
import type { Shown, Watched } from "../state/shown.ts";
import { useStorageVersion } from "../state/storage-versions.ts";
import { shapeText } from "../ui/format.ts";
import { useColourScale } from "./colours/use-colour-scale.ts";
import { InspectionContext } from "./inspection.ts";
import { inspectionFor } from "./inspections.ts";
import type { Sharer } from "./memory/memory-panel.tsx";
import { ReductionContext, useReduction } from "./reduction/use-reduction.ts";
import { Workbench } from "./workbench.tsx";

export function Empty({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className="inspector-empty">
      <Grid3x3 size={28} strokeWidth={1.25} aria-hidden />
      <p>{children}</p>
    </div>
  );
}

/** Follows writes to a tensor. `gone` once a storage that it reads has been freed. */
export function useWatched(shown: Shown): Watched & { readonly gone: boolean } {
  const { storageId, minus } = shown.operand;
  const otherId = minus?.storageId ?? storageId;
  const versions = [useStorageVersion(shown.operand), useStorageVersion(minus ?? shown.operand)];
  const gone = versions.includes(null);
  const isUnknown = use(ReductionContext)?.isWaiting || versions.includes(undefined);
  const version = gone || isUnknown ? undefined : [storageId, otherId, ...versions].join();
  // Compared as JSON: callers make a new `shown` at each render, and a new object would redraw the pictures.
  const description = JSON.stringify(shown);
  return useMemo(
    () => ({ ...(JSON.parse(description) as Shown), version, gone }),
    [description, version, gone],
  );
}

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

interface ReducingProps {
  /** One, or the two of a comparison. */
  readonly tensors: readonly Shown[];
  readonly children: (tensors: readonly Shown[]) => ReactNode;
}

/** Within an inspection, gives its children the tensors, or their reduced slices while any dimension is reduced. */
export function Reducing({ tensors, children }: ReducingProps): ReactNode {
  const sources = [useWatched(tensors[0]), useWatched(tensors.at(-1)!)].slice(0, tensors.length);
  const { reduction, store, tensors: reduced } = useReduction(sources);
  return (
    <ReductionContext value={reduction}>
      <InspectionContext value={store}>{children(reduced ?? tensors)}</InspectionContext>
    </ReductionContext>
  );
}

interface TensorInspectorProps {
  readonly shown: Shown;
  /** Names the place that the tensor comes from. Whatever is shown under one key keeps its slice, zoom and range. */
  readonly stateKey: string;
  /** The other tensors that may share its storage. */
  readonly sharing?: readonly Sharer[];
}

function Contents({ shown, sharing }: TensorInspectorProps): ReactNode {
  const tensor = useWatched(shown);
  const scale = useColourScale([tensor]);
  return <Workbench panes={[{ tensor, scale }]} gone={tensor.gone} sharing={sharing} />;
}

export function TensorInspector(props: TensorInspectorProps): ReactNode {
  return (
    <Inspecting stateKey={props.stateKey} shown={props.shown}>
      <Reducing tensors={[props.shown]}>
        {([shown]) => (
          <Contents {...props} shown={shown} sharing={shown === props.shown ? props.sharing : []} />
        )}
      </Reducing>
    </Inspecting>
  );
}
