import { Braces, ChevronDown, ChevronRight, Grid3x3, Pencil, TriangleAlert } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import type { Member } from "../../../app/protocol/data-file.ts";

interface TableCellProps {
  readonly className?: string;
  /** The tooltip, which is otherwise the text, in case that is cut short. */
  readonly title?: string;
  /** How many columns it covers. */
  readonly span?: number;
  readonly style?: CSSProperties;
  readonly children?: ReactNode;
}

export function TableCell({ className, title, span, style, children }: TableCellProps): ReactNode {
  return (
    <div
      role="gridcell"
      aria-colspan={span}
      className={className}
      style={span ? { gridColumn: `span ${span}` } : style}
      title={title ?? (typeof children === "string" ? children : undefined)}
    >
      {children}
    </div>
  );
}

/** A long name loses its start, so an attribute is shown as ncdump does it, `temp:units`, to keep its owner in view. */
const OWNED_ATTRIBUTE = /\.__attributes__(\.|$)/;

interface NameCellProps {
  readonly label: string;
  /** Undefined for a group. */
  readonly member: Member | undefined;
  readonly isExpanded?: boolean;
  /** Another name for it, shown after its own. */
  readonly note?: string;
  readonly isEdited?: boolean;
}

export function NameCell({ label, member, isExpanded, note, isEdited }: NameCellProps): ReactNode {
  const GroupIcon = isExpanded ? ChevronDown : ChevronRight;
  const Icon = !member ? GroupIcon : member.view ? Grid3x3 : member.isUnread ? TriangleAlert : Braces;
  return (
    <TableCell className="name" title={member?.name ?? label}>
      <Icon size={13} className={member?.view && "accent"} aria-hidden />
      <code>
        <bdi dir="ltr">
          {label.replace(OWNED_ATTRIBUTE, (_, dot: string) => (dot ? ":" : ": attributes"))}
        </bdi>
      </code>
      {isEdited && <Pencil size={11} className="accent" role="img" aria-label="edited" />}
      {note && (
        <code className="name-note" title={note}>
          <bdi dir="ltr">{note}</bdi>
        </code>
      )}
    </TableCell>
  );
}
