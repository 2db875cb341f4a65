import { Maximize2, Minimize2, PanelRightClose } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useState } from "react";
import { create } from "zustand";
import { haveOneShape } from "../../app/protocol/overlap.ts";
import { isSameStorage } from "../../app/protocol/view.ts";
import { tensorVariables } from "../state/find-tensor.ts";
import { activeTab, useWindow } from "../state/store.ts";
import type { Subject, Tab } from "../state/tab.ts";
import { Button } from "../ui/button.tsx";
import { plainKey } from "../ui/keys.ts";
import { Pane } from "../ui/pane.tsx";
import { TensorComparison } from "./comparison/tensor-comparison.tsx";
import { GradientButton } from "./gradient-button.tsx";
import { notebookPrefix } from "./inspections.ts";
import { counterpartOf, inspect, resolveSubject } from "./subject.ts";
import { Empty, TensorInspector } from "./tensor-inspector.tsx";

const MOST_CHOICES = 500;

interface CompareWithProps {
  readonly tab: Tab;
  readonly other: Subject | undefined;
  readonly onChange: (other: Subject | undefined) => void;
}

/** Offers the variables that have the inspected tensor's shape. */
function CompareWith({ tab, other, onChange }: CompareWithProps): ReactNode {
  const shown = tab.inspected && resolveSubject(tab, tab.inspected).shown;
  const chosen = other ? resolveSubject(tab, other).title : "";
  const choices = tensorVariables(tab)
    .filter(({ code, view }) => shown && code !== shown.code && haveOneShape(view, shown.operand))
    .slice(0, MOST_CHOICES);
  const names = new Set([...choices.map(({ code }) => code), ...(other ? [chosen] : [])]);
  const choose = (name: string): void => {
    const path = choices.find(({ code }) => code === name)?.path;
    onChange(path && { kind: "variable", path });
  };
  return (
    <select
      className="compare-with"
      aria-label="Compare with"
      title={names.size === 0 ? "No other variable has this shape" : "Compare with a variable of this shape"}
      disabled={names.size === 0}
      value={chosen}
      onChange={({ target }) => choose(target.value)}
    >
      <option value="">{other ? "Stop comparing" : "Compare with…"}</option>
      {[...names].map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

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
    .filter(({ code, view }) => isSameStorage(view, shown.operand) && code !== shown.code)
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

  // With `:has()` in its place, the browser would search the whole page after each change to a cell.
  useLayoutEffect(() => {
    document.body.classList.toggle("covered", maximised);
    return () => document.body.classList.remove("covered");
  }, [maximised]);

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
            // A comparison shows three pictures side by side.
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

/** Whether the inspector beside a notebook covers the window. */
export const useMaximised = create<boolean>(() => false);

export function setMaximised(maximised: boolean): void {
  useMaximised.setState(maximised, true);
}

// A maximised inspector would hide a newly activated tab or a new error, so either restores it.
useWindow.subscribe((state, before) => {
  if (state.activeId !== before.activeId || state.problems.length > before.problems.length)
    setMaximised(false);
});
