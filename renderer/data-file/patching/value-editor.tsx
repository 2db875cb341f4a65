// Editing a plain value, or a tensor of one element, in its row of the tree.
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { DataFile, Member } from "../../../app/protocol/data-file.ts";
import type { MemberEdit } from "../../../app/protocol/file-edits.ts";
import { whileEditing } from "../../documents/save-data-file.ts";
import { request } from "../../state/bridge.ts";
import { attempt, showProblem } from "../../state/store.ts";
import "./patching.css";

/** The engine may still refuse it, and says why. */
export function isEditable(member: Member): boolean {
  if (member.accessor.startsWith("(")) return false;
  return member.view ? member.text !== undefined : !member.isUnread && !/^(null|an empty)/.test(member.text);
}

export function undoOrRedoValue({ fileId }: DataFile, { accessor }: Member, kind: "undo" | "redo"): void {
  attempt(request("file/edit", { fileId, accessor, edit: { kind } }));
}

async function editFor({ view }: Member, text: string): Promise<MemberEdit> {
  if (!view) return { kind: "set", text };
  const { values } = await request("values/read-typed", { engineId: view.engineId, dtype: view.dtype, text });
  return { kind: "write", picks: [], values };
}

interface ValueEditorProps {
  readonly file: DataFile;
  readonly member: Member;
  /** The input is then to be taken away, and the focus given back to the tree. */
  readonly onDone: () => void;
}

/** Enter or leaving it makes the edit, and Escape does not. Text that is refused stays, to be put right. */
export function ValueEditor({ file: { fileId }, member, onDone }: ValueEditorProps): ReactNode {
  const { accessor, view } = member;
  const [initial, setInitial] = useState(view && member.text);
  const [refusal, setRefusal] = useState<string>();
  const isSettled = useRef(false);
  const done = useRef(onDone);
  useEffect(() => void (done.current = onDone));
  const isPlain = !view;
  useEffect(() => {
    if (!isPlain) return;
    request("file/value-text", { fileId, accessor }).then(setInitial, (error: Error) => {
      showProblem(error.message);
      done.current();
    });
  }, [fileId, accessor, isPlain]);
  // The input is there at once, so that no key goes to the tree. Text that comes later does not replace what is typed.
  const input = useRef<HTMLInputElement>(null);
  const isTyped = useRef(false);
  useEffect(() => {
    if (initial === undefined || isTyped.current) return;
    input.current!.value = initial;
    input.current!.select();
  }, [initial]);

  const commit = async (text: string | undefined, mayRetry: boolean): Promise<void> => {
    if (isSettled.current) return;
    isSettled.current = true;
    try {
      if (text !== undefined && isTyped.current && text !== initial)
        await whileEditing(
          editFor(member, text).then((edit) => request("file/edit", { fileId, accessor, edit })),
        );
    } catch (error) {
      (mayRetry ? setRefusal : showProblem)((error as Error).message);
      isSettled.current = !mayRetry;
    }
    if (isSettled.current) onDone();
  };
  return (
    <span className="value-editor">
      <input
        aria-invalid={refusal !== undefined}
        ref={input}
        onChange={() => {
          isTyped.current = true;
          setRefusal(undefined);
        }}
        aria-label={`Value of ${member.name}`}
        spellCheck={false}
        autoFocus
        onBlur={({ currentTarget }) => void commit(currentTarget.value, false)}
        onClick={(event) => event.stopPropagation()}
        onDoubleClick={(event) => event.stopPropagation()}
        onMouseDown={(event) => event.stopPropagation()}
        onKeyDown={(event) => {
          event.stopPropagation();
          if (event.key === "Enter") void commit(event.currentTarget.value, true);
          if (event.key === "Escape") void commit(undefined, false);
        }}
      />
      {refusal && (
        <span role="alert" title={refusal}>
          {refusal}
        </span>
      )}
    </span>
  );
}
