import { Code } from "lucide-react";
import type { ReactNode } from "react";
import { insertCode } from "../documents/insert-code.ts";
import type { Shown } from "../state/shown.ts";
import { Button } from "../ui/button.tsx";
import { NAME_IT, nameOf } from "./editing/copying.ts";
import { withNotice } from "./editing/notices.tsx";

interface InsertButtonProps {
  readonly label: string;
  /** The one on screen, whose picture says what came of it. */
  readonly tensor: Shown;
  /** What the code is about, if that is another. */
  readonly subject?: Shown;
  /** Makes the cell from the expression that gives the subject. */
  readonly write?: (name: string) => string;
  readonly disabled?: boolean;
}

/** Adds a cell that makes what a view shows. */
export function InsertButton(props: InsertButtonProps): ReactNode {
  const { label, tensor, subject = tensor, write = (name) => name, disabled } = props;
  const insert = async (): Promise<string> => {
    const name = nameOf(subject);
    if (name === undefined) throw new Error(NAME_IT);
    return `Added a cell to ${await insertCode(tensor.notebookId, write(name))}.`;
  };
  return (
    <Button icon={Code} label={label} disabled={disabled} onClick={() => void withNotice(tensor, insert)} />
  );
}
