import { Grid3x3, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import { Button } from "../shell/button.tsx";
import { Pane } from "../shell/pane.tsx";
import { activeTab, useWindow } from "../shell/store.ts";
import { Facts } from "./facts.tsx";
import { TensorBrowser } from "./grid/tensor-browser.tsx";
import "./inspector.css";
import { useStorageVersion } from "./storage-versions.ts";
import { inspect, resolveSubject } from "./subject.ts";
import { useRange } from "./use-range.ts";

function Empty({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className="inspector-empty">
      <Grid3x3 size={28} strokeWidth={1.25} aria-hidden />
      <p>{children}</p>
    </div>
  );
}

function InspectedTensor({ view }: { readonly view: ViewMetadata }): ReactNode {
  const version = useStorageVersion(view.storageId);
  const range = useRange(view, version ?? undefined, true);
  if (version === null) return <Empty>This tensor is no longer in memory.</Empty>;
  return (
    <div className="inspector">
      <Facts view={view} range={range} />
      <TensorBrowser view={view} version={version} range={range.value} layout="full" />
    </div>
  );
}

export function Inspector(): ReactNode {
  const tab = useWindow(activeTab);
  if (!tab?.inspected) {
    return (
      <Pane title="Inspector">
        <Empty>Click a tensor result or a variable to see it here.</Empty>
      </Pane>
    );
  }
  const { title, view } = resolveSubject(tab, tab.inspected);
  const clear = (): void => inspect(tab.file.notebookId, undefined);
  return (
    <Pane
      title="Inspector"
      detail={title}
      actions={<Button icon={X} label="Clear the inspector" onClick={clear} />}
    >
      {view ? (
        <InspectedTensor key={JSON.stringify(view)} view={view} />
      ) : (
        <Empty>{title} holds no tensor now.</Empty>
      )}
    </Pane>
  );
}
