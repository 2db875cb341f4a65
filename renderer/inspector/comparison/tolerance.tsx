import { createContext, type ReactNode, useState } from "react";
import { parseTolerance } from "../../../app/protocol/checkpoint-comparison.ts";
import type { Tolerance } from "../../../app/protocol/scans.ts";
import "./comparison.css";

/** That of a comparison of two files, which each pair in it takes instead of having its own. */
export const SharedTolerance = createContext<Tolerance | undefined>(undefined);

export type ToleranceTexts = Readonly<Record<keyof Tolerance, string>>;

/** An empty field is 0. */
const valueOf = (text: string): number | undefined => parseTolerance(text || "0");

function toleranceOf(texts: ToleranceTexts): Tolerance | undefined {
  const [absolute, relative] = [texts.absolute, texts.relative].map(valueOf);
  return absolute === undefined || relative === undefined ? undefined : { absolute, relative };
}

interface ToleranceState {
  /** The last that was valid. */
  readonly tolerance: Tolerance;
  readonly fields: ReactNode;
}

/** `first` must be valid, and so is what `onChange` is given. */
export function useTolerance(
  first: ToleranceTexts,
  onChange?: (texts: ToleranceTexts) => void,
): ToleranceState {
  const [{ texts, tolerance }, setState] = useState(() => ({ texts: first, tolerance: toleranceOf(first)! }));
  const change = (next: ToleranceTexts): void => {
    const typed = toleranceOf(next);
    if (typed) onChange?.(next);
    setState({ texts: next, tolerance: typed ?? tolerance });
  };
  const field = (kind: keyof Tolerance, name: string): ReactNode => (
    <label className="tolerance" title="An element is outside the tolerance when |a − b| > atol + rtol × |b|">
      {name}{" "}
      <input
        value={texts[kind]}
        placeholder="0"
        aria-invalid={valueOf(texts[kind]) === undefined}
        onChange={({ target }) => change({ ...texts, [kind]: target.value })}
      />
    </label>
  );
  const fields = (
    <>
      {field("absolute", "atol")}
      {field("relative", "rtol")}
      {!toleranceOf(texts) && (
        <span role="alert" className="tolerance-fault">
          A tolerance is a number, zero or more.
        </span>
      )}
    </>
  );
  return { tolerance, fields };
}
