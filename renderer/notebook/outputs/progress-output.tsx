import type { CSSProperties, ReactNode } from "react";
import type { ProgressOutput } from "../../../app/protocol/kernel.ts";
import { progressText, fractionDone, timingText } from "../../../app/protocol/progress-text.ts";

const MOST_INDENTS = 4;

export function ProgressBar({ bar }: { readonly bar: ProgressOutput }): ReactNode {
  const fraction = fractionDone(bar);
  const style = { "--depth": Math.min(bar.depth, MOST_INDENTS), "--done": fraction } as CSSProperties;
  return (
    <div className="output-progress" data-state={bar.state} style={style}>
      {bar.label && (
        <span className="progress-label" title={bar.label}>
          {bar.label}
        </span>
      )}
      <div
        role="progressbar"
        aria-label={bar.label || "Progress"}
        aria-valuenow={fraction === undefined ? undefined : Math.floor(fraction * 100)}
        aria-valuetext={progressText(bar)}
      />
      <span>{progressText(bar)}</span> <span className="hint">{timingText(bar)}</span>{" "}
      {bar.note && <code>{bar.note}</code>}
    </div>
  );
}
