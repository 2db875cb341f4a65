import type { ReactNode } from "react";
import { picksText } from "../../../app/protocol/slicing.ts";
import { TextField } from "../../ui/text-field.tsx";
import { useInspection, useInspectionStore } from "../inspection.ts";
import { goTo } from "../navigation.ts";
import { projectionOf } from "../reduction/reductions.ts";
import { setPicks } from "./actions.ts";
import { parseIndex, parsePicks } from "./parse-picks.ts";

interface FieldProps {
  readonly onLeave: () => void;
}

/** The slice on screen, with the spans that are reduced, as an expression to edit. */
export function SliceField({ onLeave }: FieldProps): ReactNode {
  const store = useInspectionStore();
  const shape = useInspection((state) => state.shape);
  const text = useInspection((state) => picksText(projectionOf(state).picks, state.shape));
  if (shape.length === 0) return null;
  return (
    <span className="index-field slice">
      <TextField
        name="slice"
        aria-label="Slice"
        title="The slice on screen. Type one as in a cell: [0, :, 10:20] (S)"
        value={`[${text}]`}
        onFocus={() => store.setState({ playing: false })}
        onCommit={(typed) => setPicks(store, parsePicks(typed, shape))}
        onDone={onLeave}
      />
    </span>
  );
}

export function GoToField({ onLeave }: FieldProps): ReactNode {
  const store = useInspectionStore();
  const shape = useInspection((state) => state.shape);
  if (shape.length === 0) return null;
  return (
    <span className="index-field go-to">
      <TextField
        name="go-to"
        aria-label="Go to index"
        title="Go to an index, such as 3, -1 (G)"
        value=""
        placeholder="Go to…"
        onFocus={() => store.setState({ playing: false })}
        onCommit={(typed) => goTo(store, parseIndex(typed, shape, store.getState().slicing))}
        onDone={onLeave}
      />
    </span>
  );
}
