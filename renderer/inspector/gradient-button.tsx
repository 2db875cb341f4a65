import type { ReactNode } from "react";
import type { Tracking } from "../../app/protocol/kernel.ts";
import { activeTab, useWindow } from "../state/store.ts";
import "./gradient-button.css";

interface GradientButtonProps {
  readonly tracking: Tracking;
  /** Given in the inspector, where it switches between a tensor and its gradient. In a tree, G presses it. */
  readonly isPressed?: boolean;
  readonly onClick: () => void;
}

/** Says that a tensor is tracked, and opens its gradient once it has one. */
export function GradientButton({
  tracking: { id, gradFn },
  isPressed,
  onClick,
}: GradientButtonProps): ReactNode {
  const state = useWindow((window) => {
    const kernel = activeTab(window)?.kernel;
    const gradient = kernel?.gradients?.[id];
    if (!gradient) return "none";
    // A running loop clears it in every step.
    return gradient.isCleared && Object.keys(kernel.pendingRuns).length === 0 ? "cleared" : "set";
  });
  if (state === "none") {
    const title = gradFn
      ? `A tracked result of ${gradFn}. Only retainGrad() and recordActivations keep the gradient of a result.`
      : "Gradients are tracked. It has a grad after backward().";
    return (
      <span className="gradient-mark" title={title}>
        tracked
      </span>
    );
  }
  const isCleared = state === "cleared";
  return (
    <button
      type="button"
      className="gradient-mark"
      tabIndex={isPressed === undefined ? -1 : undefined}
      data-key="g"
      aria-pressed={isPressed}
      title={
        isCleared ? "Show the latest gradient. Its grad has been set to null since." : "Show the gradient"
      }
      onClick={(event) => {
        event.stopPropagation();
        onClick();
      }}
    >
      {isCleared ? "last grad" : "grad"}
    </button>
  );
}
