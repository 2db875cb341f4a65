import { Braces, ChevronDown, ChevronRight, Grid3x3, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Member } from "../../../app/protocol/data-file.ts";
import { Cell } from "./cell.tsx";

/** A long name loses its start, so an attribute is shown as ncdump does it, `temp:units`, to keep its owner in view. */
const OWNED_ATTRIBUTE = /\.__attributes__(\.|$)/;

interface NameCellProps {
  readonly label: string;
  /** Undefined for a group. */
  readonly member: Member | undefined;
  readonly isExpanded?: boolean;
}

export function NameCell({ label, member, isExpanded }: NameCellProps): ReactNode {
  const GroupIcon = isExpanded ? ChevronDown : ChevronRight;
  const Icon = !member ? GroupIcon : member.view ? Grid3x3 : member.isUnread ? TriangleAlert : Braces;
  return (
    <Cell className="name" title={member?.name ?? label}>
      <Icon size={13} className={member?.view && "accent"} aria-hidden />
      <code>
        <bdi dir="ltr">
          {label.replace(OWNED_ATTRIBUTE, (_, dot: string) => (dot ? ":" : ": attributes"))}
        </bdi>
      </code>
    </Cell>
  );
}
