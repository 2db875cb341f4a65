import { TriangleAlert } from "lucide-react";
import { Fragment, type KeyboardEvent, type ReactNode, use, useRef, useState } from "react";
import { onText } from "../../app/protocol/device.ts";
import { shapeText } from "../ui/format.ts";
import { plainKey } from "../ui/keys.ts";
import { ColourBar } from "./colours/colour-bar.tsx";
import { stepIndex, togglePlaying } from "./dimensions/actions.ts";
import { DimensionBar } from "./dimensions/dimension-bar.tsx";
import "./dimensions/dimensions.css";
import { GoToField, SliceField } from "./dimensions/index-fields.tsx";
import { ViewSwitch } from "./dimensions/view-switch.tsx";
import { SelectionMenu } from "./editing/action-menu.tsx";
import { Editing } from "./editing/editing.tsx";
import { InspectionContext, useInspection, useInspectionStore } from "./inspection.ts";
import "./inspector.css";
import type { Sharer } from "./memory/memory-panel.tsx";
import { Probe } from "./probe/probe.tsx";
import { useProbeOnClick } from "./probe/probing.ts";
import { ReductionBar } from "./reduction/reduction-bar.tsx";
import { ReductionContext } from "./reduction/use-reduction.ts";
import { Waiting } from "./reduction/waiting.tsx";
import { areStatisticsShown, SidePanels } from "./side-panels.tsx";
import { jumpTo, type Target } from "./statistics/jumps.ts";
import type { PictureProps } from "./views/view.ts";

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
  const reduction = use(ReductionContext)!;
  const { sources, projection, results, isWaiting } = reduction;
  // A pane beyond the sources is their difference.
  const source = projection ? sources.at(activePane) : tensor;
  const { operand, labels } = source ?? sources[0];
  const probeHandlers = useProbeOnClick(reduction.store);
  /** For the controls that work on the tensor as it is, whatever is reduced. */
  const unreduced = (controls: ReactNode): ReactNode => (
    <InspectionContext value={reduction.store}>{controls}</InspectionContext>
  );

  const focusOn = (selector: string): void => {
    const target = element.current?.querySelector<HTMLElement>(selector);
    target?.focus();
    if (target instanceof HTMLInputElement) target.select();
  };
  const focusOnPicture = (): void => focusOn("[data-active=true] .picture [tabindex='0']");
  const onKeyDown = (event: KeyboardEvent): void => {
    const jump = (target: Target): void => jumpTo(store, tensor, target, areStatisticsShown());
    const actions: Partial<Record<string, () => void>> = {
      "[": () => stepIndex(reduction.store, -1),
      "]": () => stepIndex(reduction.store, 1),
      p: () => togglePlaying(reduction.store),
      "<": () => jump("min"),
      ">": () => jump("max"),
      n: () => jump(event.shiftKey ? "non-finite" : "gravest"),
      i: () => jump(event.shiftKey ? "negativeInfinity" : "positiveInfinity"),
      g: () => focusOn("[name=go-to]"),
      s: () => focusOn("[name=slice]"),
    };
    const action = actions[plainKey(event)];
    if (!action) return;
    event.preventDefault();
    action();
  };

  const types = (projection ? sources : panes.map((pane) => pane.tensor)).map(
    (each) => each.operand.dtype + onText(each.operand.device),
  );
  // Nothing that was read of one reduction is kept on show for another.
  const reductionKey = projection && JSON.stringify([projection.steps, tensor.operand.shape]);
  const late = results.find(({ awaited }) => awaited);
  return (
    <div ref={element} className="inspector" onKeyDown={onKeyDown}>
      <div className="inspector-bar">
        <span className="inspector-shape">
          <b>{shapeText(operand.shape)}</b> <span className="accent">{[...new Set(types)].join(", ")}</span>
        </span>
        {unreduced(<ViewSwitch source={source ?? sources[0]} />)}
        {unreduced(<SliceField onLeave={focusOnPicture} />)}
        <GoToField onLeave={focusOnPicture} />
        <span inert={isWaiting}>
          <SelectionMenu tensor={tensor} scale={scale} />
        </span>
      </div>
      <div className="inspector-bars">
        {unreduced(<DimensionBar labels={labels} />)}
        {!isWaiting && <Fragment key={reductionKey}>{children}</Fragment>}
      </div>
      {projection && <ReductionBar reduction={reduction} projection={projection} tensor={tensor} />}
      {isWaiting ? (
        <Waiting reduction={reduction} />
      ) : (
        <div
          key={reductionKey}
          className="inspector-body"
          data-late={late && (late.isOtherSlice ? "slice" : "values")}
        >
          <div className="pictures">
            <div className={`picture-panes ${panes.length > 1 ? "linked" : ""}`} {...probeHandlers}>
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
              {(gone || sources.some((each) => each.gone)) && (
                <div className="banner warning inspector-gone" role="status">
                  <TriangleAlert size={14} aria-hidden />
                  <p>This tensor is no longer in memory. Any values here are the last that were read.</p>
                </div>
              )}
            </div>
            {unreduced(
              <Probe
                tensor={tensor}
                sources={source ? [source] : sources}
                paneName={caption?.split(":")[0]}
                marks={scale?.map.marks}
              />,
            )}
          </div>
          <SidePanels tensor={tensor} scale={scale} sharing={sharing} caption={caption} />
        </div>
      )}
    </div>
  );
}
