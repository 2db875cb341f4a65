import type { ReactNode } from "react";
import type { Raster } from "../../app/protocol/figure.ts";

interface PlotNotesProps {
  readonly notes: Raster["notes"];
  readonly problem: string | undefined;
}

export function PlotNotes({ notes, problem }: PlotNotesProps): ReactNode {
  if (notes.length === 0 && !problem) return null;
  return (
    <p className="plot-notes" role="note">
      {notes.map(({ text, colour }) => (
        <span key={text}>
          {colour && <i style={{ background: colour }} />}
          {text}
        </span>
      ))}
      {problem}
    </p>
  );
}
