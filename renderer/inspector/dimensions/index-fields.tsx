import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { picksText } from "../../../app/protocol/slicing.ts";
import { useInspection, useInspectionStore } from "../inspection.ts";
import { goTo } from "../navigation.ts";
import { setPicks } from "./actions.ts";
import { parseIndex, parsePicks } from "./parse-picks.ts";

interface FieldProps {
  readonly name: string;
  readonly label: string;
  readonly hint: string;
  readonly value: string;
  readonly placeholder?: string;
  /** Throws to refuse the text, which then stays to be corrected. */
  readonly onSubmit: (text: string) => void;
  /** Called when the user is done with the field, either way. */
  readonly onLeave: () => void;
}

function Field({ name, label, hint, value, placeholder, onSubmit, onLeave }: FieldProps): ReactNode {
  const [draft, setDraft] = useState<{ text: string; error?: string }>();
  const store = useInspectionStore();
  const errorId = useId();
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    try {
      if (event.key === "Enter" && draft) onSubmit(draft.text);
      setDraft(undefined);
      onLeave();
    } catch (error) {
      setDraft({ text: draft?.text ?? value, error: (error as Error).message });
    }
  };
  return (
    <span className={`index-field ${name}`}>
      <input
        name={name}
        aria-label={label}
        aria-invalid={draft?.error !== undefined}
        aria-errormessage={errorId}
        title={hint}
        value={draft?.text ?? value}
        placeholder={placeholder}
        onChange={({ target }) => setDraft({ text: target.value })}
        onKeyDown={onKeyDown}
        onFocus={() => store.setState({ playing: false })}
        onBlur={() => setDraft(undefined)}
      />
      {draft?.error && (
        <span id={errorId} role="alert">
          {draft.error}
        </span>
      )}
    </span>
  );
}

/** The slice on screen, as an expression to edit, and a place to type an index to go to. */
export function IndexFields({ onLeave }: { readonly onLeave: () => void }): ReactNode {
  const store = useInspectionStore();
  const shape = useInspection((state) => state.shape);
  const slicing = useInspection((state) => state.slicing);
  if (shape.length === 0) return null;
  return (
    <>
      <Field
        name="slice"
        label="Slice"
        hint="The slice on screen. Type one as in a cell: [0, :, 10:20] (S)"
        value={`[${picksText(slicing, shape)}]`}
        onSubmit={(text) => setPicks(store, parsePicks(text, shape))}
        onLeave={onLeave}
      />
      <Field
        name="go-to"
        label="Go to index"
        hint="Go to an index, such as 3, -1 (G)"
        value=""
        placeholder="Go to…"
        onSubmit={(text) => goTo(store, parseIndex(text, shape, slicing))}
        onLeave={onLeave}
      />
    </>
  );
}
