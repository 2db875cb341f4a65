import { Code } from "lucide-react";
import type { ReactNode } from "react";
import { insertCode } from "../documents/insert-code.ts";
import { unusedName } from "../documents/unused-name.ts";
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
  /** The cell gives the subject this name, or one like it that is free. */
  readonly variable: string;
  /** The rest of the cell. */
  readonly write: (variable: string) => string;
  readonly disabled?: boolean;
}

/** Adds a cell that makes what a view shows. */
export function InsertButton(props: InsertButtonProps): ReactNode {
  const { label, tensor, subject = tensor, variable, write, disabled } = props;
  const insert = async (): Promise<string> => {
    const code = nameOf(subject);
    if (code === undefined) throw new Error(NAME_IT);
    const name = unusedName(variable);
    const cell = `const ${name} = ${code};\n${write(name)}`;
    return `Added a cell to ${await insertCode(tensor.notebookId, cell)}.`;
  };
  return (
    <Button icon={Code} label={label} disabled={disabled} onClick={() => void withNotice(tensor, insert)} />
  );
}
