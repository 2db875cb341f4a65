import * as Menu from "@radix-ui/react-dropdown-menu";
import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { useInspectionStore } from "../inspection.ts";
import { ActionMenu } from "./action-menu.tsx";
import type { ActionContext } from "./state.ts";

const LABEL = "Edit, copy or export";

export function SelectionMenu({ tensor, scale }: Omit<ActionContext, "inspection">): ReactNode {
  const inspection = useInspectionStore();
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button icon-only" aria-label={LABEL} title={LABEL}>
        <Ellipsis size={14} aria-hidden />
      </Menu.Trigger>
      <ActionMenu context={{ tensor, scale, inspection }} align="end" />
    </Menu.Root>
  );
}
