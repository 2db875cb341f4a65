import type { ReactNode } from "react";
import type { Shown } from "../state/shown.ts";
import { useColourScale } from "./colours/use-colour-scale.ts";
import { Inspecting } from "./inspecting.tsx";
import type { Sharer } from "./memory/memory-panel.tsx";
import { useWatched } from "./use-watched.ts";
import { Workbench } from "./workbench.tsx";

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
      <Contents {...props} />
    </Inspecting>
  );
}
