import { TriangleAlert } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { onText } from "../../app/protocol/device.ts";
import { shapeText } from "../ui/format.ts";
import { step, togglePlaying } from "./dimensions/actions.ts";
import { DimensionBar } from "./dimensions/dimension-bar.tsx";
import "./dimensions/dimensions.css";
import { IndexFields } from "./dimensions/index-fields.tsx";
import { ModeSwitch } from "./dimensions/mode-switch.tsx";
import { SelectionMenu } from "./editing/selection-menu.tsx";
import { useInspectionStore } from "./inspection.ts";
import "./inspector.css";
import type { Sharer } from "./memory/memory-panel.tsx";
import { PicturePane } from "./picture-pane.tsx";
import type { PictureProps } from "./picture.ts";
import { plainKey } from "../ui/plain-key.ts";
import { areStatisticsShown, SidePanels } from "./side-panels.tsx";
import { jumpTo, type Target } from "./statistics/jumps.ts";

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
      "[": () => step(store, -1),
      "]": () => step(store, 1),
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
        <ModeSwitch isTable={tensor.columns !== undefined} />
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
              <PicturePane {...pane} />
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
