import { TriangleAlert } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { onText } from "../../app/protocol/device.ts";
import type { Shown } from "../state/shown.ts";
import { shapeText } from "../ui/format.ts";
import { plainKey } from "../ui/keys.ts";
import { ColourBar } from "./colours/colour-bar.tsx";
import { setView, stepIndex, togglePlaying } from "./dimensions/actions.ts";
import { DimensionBar, IndexFields } from "./dimensions/dimension-bar.tsx";
import "./dimensions/dimensions.css";
import { SelectionMenu } from "./editing/action-menu.tsx";
import { Editing } from "./editing/editing.tsx";
import { useInspection, useInspectionStore } from "./inspection.ts";
import "./inspector.css";
import type { Sharer } from "./memory/memory-panel.tsx";
import { areStatisticsShown, SidePanels } from "./side-panels.tsx";
import { jumpTo, type Target } from "./statistics/jumps.ts";
import type { PictureProps } from "./views/view.ts";
import { VIEWS } from "./views/views.ts";

function ViewSwitch({ tensor }: { readonly tensor: Shown }): ReactNode {
  const store = useInspectionStore();
  const present = useInspection((state) => state.view);
  return (
    <div className="segments" role="group" aria-label="View">
      {VIEWS.map((view) => (
        <button
          key={view.label}
          type="button"
          aria-label={view.label}
          aria-pressed={view === present}
          title={`${view.label}: ${view.hint}`}
          disabled={!view.suits(tensor)}
          onClick={() => setView(store, view, tensor)}
        >
          <view.icon size={13} aria-hidden />
          <span>{view.label}</span>
        </button>
      ))}
    </div>
  );
}

function Picture({ tensor, scale }: PictureProps): ReactNode {
  const view = useInspection((state) => state.view);
  return (
    <>
      <div className="picture">
        <Editing tensor={tensor} scale={scale}>
          {(overlay) => view.render({ tensor, scale, overlay })}
        </Editing>
      </div>
      {view.hasColourBar && <ColourBar scale={scale} />}
    </>
  );
}

interface WorkbenchProps {
  /** Several are linked views, each with a caption. The panels and the menu serve the one last used. */
  readonly panes: readonly (PictureProps & { readonly caption?: string })[];
  readonly gone: boolean;
  readonly sharing?: readonly Sharer[];
  /** Another bar of controls. */
  readonly children?: ReactNode;
}

/** The controls, pictures and panels of one inspection. */
export function Workbench({ panes, gone, sharing, children }: WorkbenchProps): ReactNode {
  const store = useInspectionStore();
  const element = useRef<HTMLDivElement>(null);
  const [activePane, setActivePane] = useState(panes.length - 1);
  const { tensor, scale, caption } = panes[activePane];

  const focusOn = (selector: string): void => {
    const target = element.current?.querySelector<HTMLElement>(selector);
    target?.focus();
    if (target instanceof HTMLInputElement) target.select();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const jump = (target: Target): void => jumpTo(store, tensor, target, areStatisticsShown());
    const actions: Partial<Record<string, () => void>> = {
      "[": () => stepIndex(store, -1),
      "]": () => stepIndex(store, 1),
      p: () => togglePlaying(store),
      "<": () => jump("min"),
      ">": () => jump("max"),
      n: () => jump("non-finite"),
      g: () => focusOn("[name=go-to]"),
      s: () => focusOn("[name=slice]"),
    };
    const action = actions[plainKey(event)];
    if (!action) return;
    event.preventDefault();
    action();
  };

  return (
    <div ref={element} className="inspector" onKeyDown={onKeyDown}>
      <div className="inspector-bar">
        <span className="inspector-shape">
          <b>{shapeText(tensor.operand.shape)}</b>{" "}
          <span className="accent">
            {[
              ...new Set(panes.map((pane) => pane.tensor.operand.dtype + onText(pane.tensor.operand.device))),
            ].join(", ")}
          </span>
        </span>
        <ViewSwitch tensor={tensor} />
        <IndexFields onLeave={() => focusOn("[data-active=true] .picture [tabindex='0']")} />
        <SelectionMenu tensor={tensor} scale={scale} />
      </div>
      <DimensionBar />
      {children}
      <div className="inspector-body">
        <div className={`picture-panes ${panes.length > 1 ? "linked" : ""}`}>
          {panes.map(({ caption, ...pane }, index) => (
            <figure
              key={index}
              className="picture-pane"
              data-active={index === activePane}
              onFocus={() => setActivePane(index)}
            >
              {caption && <figcaption title={caption}>{caption}</figcaption>}
              <Picture {...pane} />
            </figure>
          ))}
          {gone && (
            <div className="banner warning inspector-gone" role="status">
              <TriangleAlert size={14} aria-hidden />
              <p>This tensor is no longer in memory. Any values here are the last that were read.</p>
            </div>
          )}
        </div>
        <SidePanels tensor={tensor} scale={scale} sharing={sharing} caption={caption} />
      </div>
    </div>
  );
}
