import { Crosshair } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Member } from "../../../app/protocol/data-file.ts";
import { counted } from "../../../app/text/numbers.ts";
import "../../inspector/non-finite.css";
import { MARK_LABELS } from "../../inspector/non-finite.ts";
import "./fault-bar.css";
import { type Fault, firstFaults } from "./first-faults.ts";
import type { Find } from "./use-statistics.ts";

interface FaultBarProps {
  readonly members: readonly Member[];
  readonly find: Find;
  /** What "first" means: "in the file’s order". */
  readonly order: string;
  readonly hint: string | undefined;
  readonly onOpen: (fault: Fault) => void;
}

function FaultButton({ fault, onOpen }: Pick<FaultBarProps, "onOpen"> & { fault: Fault }): ReactNode {
  const { kind, member, pendingCount, failedCount } = fault;
  const label = MARK_LABELS[kind.mark];
  const doubt =
    pendingCount > 0
      ? `${counted(pendingCount, "earlier member")} still to read`
      : failedCount > 0 && `${counted(failedCount, "earlier member")} could not be read`;
  return (
    <button
      type="button"
      className={`button ${kind.tone}`}
      title={`Open ${member.name} on its first ${label}`}
      onClick={() => onOpen(fault)}
    >
      <Crosshair size={13} aria-hidden />
      <b>{doubt ? `A ${label}` : `First ${label}`}</b>{" "}
      <code>
        <bdi dir="ltr">{member.name}</bdi>
      </code>
      {doubt && <span className="hint"> ({doubt})</span>}
    </button>
  );
}

/** Leads to where NaN and +Inf start. */
export function FaultBar({ members, find, order, hint, onOpen }: FaultBarProps): ReactNode {
  const faults = useMemo(() => firstFaults(members, find), [members, find]);
  if (faults.length === 0) return null;
  return (
    <div role="group" aria-label="Where NaN and +Inf start" className="first-faults">
      {faults.map((fault) => (
        <FaultButton key={fault.kind.mark} fault={fault} onOpen={onOpen} />
      ))}
      <span className="hint" title={hint}>
        {order}
      </span>
    </div>
  );
}
