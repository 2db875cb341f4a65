import { Maximize2, Minimize2, PanelRightClose } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { tensorVariables } from "../state/find-variable.ts";
import { activeTab, useWindow } from "../state/store.ts";
import type { Subject, Tab } from "../state/tab.ts";
import { Button } from "../ui/button.tsx";
import { Pane } from "../ui/pane.tsx";
import { plainKey } from "../ui/plain-key.ts";
import { CompareWith } from "./comparison/compare-with.tsx";
import { TensorComparison } from "./comparison/tensor-comparison.tsx";
import { Empty } from "./empty.tsx";
import { GradientButton } from "./gradient-button.tsx";
import { notebookPrefix } from "./inspections.ts";
import { setMaximised, useMaximised } from "./maximised.ts";
import { counterpartOf, inspect, resolveSubject } from "./subject.ts";
import { TensorInspector } from "./tensor-inspector.tsx";

function stateKeyOf({ file }: Tab, ...subjects: Subject[]): string {
  return notebookPrefix(file.notebookId) + JSON.stringify(subjects);
}

function Contents({ tab, other }: { readonly tab: Tab | undefined; readonly other?: Subject }): ReactNode {
  if (!tab?.inspected) return <Empty>Click a tensor result or a variable to see it here.</Empty>;
  const { title, shown } = resolveSubject(tab, tab.inspected);
  if (!shown) return <Empty>{title} holds no tensor now.</Empty>;
  if (other) {
    const b = resolveSubject(tab, other);
    if (!b.shown) return <Empty>{b.title} holds no tensor now.</Empty>;
    return <TensorComparison a={shown} b={b.shown} stateKey={stateKeyOf(tab, tab.inspected, other)} />;
  }
  const sharing = tensorVariables(tab)
    .filter(({ code, view }) => view.storageId === shown.operand.storageId && code !== shown.code)
    .map(({ code, view, path }) => ({
      title: code,
      view,
      onOpen: () => inspect(tab.file.notebookId, { kind: "variable", path }),
    }));
  return <TensorInspector shown={shown} sharing={sharing} stateKey={stateKeyOf(tab, tab.inspected)} />;
}

/** The inspector beside a notebook. */
export function Inspector({ onHide }: { readonly onHide: () => void }): ReactNode {
  const tab = useWindow(activeTab);
  const maximised = useMaximised();
  const [comparison, setComparison] = useState<{ stateKey: string; other?: Subject }>();
  const stateKey = tab?.inspected && stateKeyOf(tab, tab.inspected);
  const other = comparison?.stateKey === stateKey ? comparison?.other : undefined;

  const onKeyDown = (event: KeyboardEvent): void => {
    const key = plainKey(event);
    if (key === "m" || key === "escape") setMaximised(key === "m" && !maximised);
  };
  const pair = tab?.inspected && counterpartOf(tab, tab.inspected);
  const actions = (
    <>
      {pair && (
        <GradientButton
          tracking={pair.tracking}
          isPressed={pair.isGradient}
          onClick={() => inspect(tab.file.notebookId, pair.other)}
        />
      )}
      {stateKey && (
        <CompareWith
          tab={tab}
          other={other}
          onChange={(next) => {
            setComparison({ stateKey, other: next });
            // Three pictures need the room.
            if (next) setMaximised(true);
          }}
        />
      )}
      <Button
        icon={maximised ? Minimize2 : Maximize2}
        label={maximised ? "Restore the inspector" : "Maximise the inspector"}
        shortcut="M"
        onClick={() => setMaximised(!maximised)}
      />
      <Button icon={PanelRightClose} label="Hide the inspector" onClick={onHide} />
    </>
  );
  return (
    <div className={`inspector-place ${maximised ? "maximised" : ""}`} onKeyDown={onKeyDown}>
      <Pane
        title="Inspector"
        detail={tab?.inspected && resolveSubject(tab, tab.inspected).title}
        actions={actions}
      >
        <Contents tab={tab} other={other} />
      </Pane>
    </div>
  );
}
