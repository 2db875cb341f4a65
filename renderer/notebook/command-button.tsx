import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { keysOf } from "../../app/protocol/commands.ts";
import type { NotebookCommand } from "../../app/protocol/notebook-commands.ts";
import { Button } from "../ui/button.tsx";
import { notebookActions } from "./notebook-commands.ts";

interface CommandButtonProps {
  readonly command: NotebookCommand;
  readonly icon: LucideIcon;
  readonly label: string;
  readonly text?: string;
  readonly hint?: string;
  readonly disabled?: boolean;
}

export function CommandButton({ command, ...props }: CommandButtonProps): ReactNode {
  return (
    <Button {...props} className={command} shortcut={keysOf(command)} onClick={notebookActions[command]} />
  );
}
