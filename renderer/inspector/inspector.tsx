import { Grid3x3, PanelRightClose } from "lucide-react";
import type { ReactNode } from "react";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import { kernelState } from "../notebook/tab.ts";
import { Button } from "../shell/button.tsx";
import { Pane } from "../shell/pane.tsx";
import { activeTab, useWindow } from "../shell/store.ts";
import { Facts } from "./facts.tsx";
import { TensorBrowser } from "./grid/tensor-browser.tsx";
import "./inspector.css";
import { useStorageVersion } from "./storage-versions.ts";
import { resolveSubject } from "./subject.ts";
import { useRange } from "./use-range.ts";

function Empty({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className="inspector-empty">
      <Grid3x3 size={28} strokeWidth={1.25} aria-hidden />
      <p>{children}</p>
    </div>
  );
}

interface InspectedTensorProps {
  /** Its shape and type are fixed for the component's life. */
  readonly view: ViewMetadata;
  /** Whether a storage that is gone is about to be replaced, so that its last values should stay until then. */
  readonly changing: boolean;
}

function InspectedTensor({ view, changing }: InspectedTensorProps): ReactNode {
  const version = useStorageVersion(view.storageId);
  const range = useRange(view, version ?? undefined, true);
  if (version === null && !changing) return <Empty>This tensor is no longer in memory.</Empty>;
  return (
    <div className="inspector">
      <Facts view={view} range={range} />
      <TensorBrowser view={view} version={version ?? undefined} range={range.value} layout="full" />
    </div>
  );
}

export function Inspector({ onHide }: { readonly onHide: () => void }): ReactNode {
  const tab = useWindow(activeTab);
  const hide = <Button icon={PanelRightClose} label="Hide the inspector" onClick={onHide} />;
  if (!tab?.inspected) {
    return (
      <Pane title="Inspector" actions={hide}>
        <Empty>Click a tensor result or a variable to see it here.</Empty>
      </Pane>
    );
  }
  const { title, shown } = resolveSubject(tab, tab.inspected);
  const view = shown?.operand;
  return (
    <Pane title="Inspector" detail={title} actions={hide}>
      {view ? (
        <InspectedTensor
          // Without the storage, so that a variable which a loop rebinds keeps its scroll position.
          key={JSON.stringify([tab.file.notebookId, tab.inspected, view.dtype, view.shape])}
          view={view}
          changing={tab.inspected.kind === "variable" && kernelState(tab) === "busy"}
        />
      ) : (
        <Empty>{title} holds no tensor now.</Empty>
      )}
    </Pane>
  );
}
