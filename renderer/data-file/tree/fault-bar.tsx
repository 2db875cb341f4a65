import { Crosshair } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Member, TensorMember } from "../../../app/protocol/data-file.ts";
import { counted } from "../../../app/text/numbers.ts";
import "../../inspector/non-finite.css";
import { MARK_LABELS } from "../../inspector/non-finite.ts";
import "./fault-bar.css";
import { type Fault, firstFaults, likelySource } from "./first-faults.ts";
import type { Find } from "./use-statistics.ts";

export const SORTED_HINT =
  "The names are sorted, as in safetensors, HDF5 or a copied folder, so the order in which they were saved is lost. A .pt or .npz file keeps it.";

interface FaultBarProps {
  readonly members: readonly Member[];
  readonly find: Find;
  /** Whether the members' order is a guess from their names. */
  readonly isGuess: boolean;
  /** Whether they are a folder's, whose files go by name. */
  readonly isByFileName: boolean;
  readonly isNarrowed: boolean;
  readonly onOpen: (fault: Fault) => void;
}

/** In a variable with named dimensions, as NetCDF has, NaN marks what is missing. */
const isField = ({ labels }: TensorMember): boolean => labels?.dimensions.some(({ name }) => name) ?? false;

function FaultButton(props: Pick<FaultBarProps, "isGuess" | "onOpen"> & { fault: Fault }): ReactNode {
  const { fault, isGuess, onOpen } = props;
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
      <b>{`${doubt ? "A" : isGuess ? "Likely first" : "First"} ${label}`}</b>{" "}
      <code>
        <bdi dir="ltr">{member.name}</bdi>
      </code>
      {doubt && <span className="hint"> ({doubt})</span>}
    </button>
  );
}

/** Leads to where NaN and +Inf start. */
export function FaultBar(props: FaultBarProps): ReactNode {
  const { members, find, isGuess, isByFileName, isNarrowed, onOpen } = props;
  const order = isByFileName ? "in the order of the files’ names" : "in the file’s order";
  const faults = useMemo(
    () =>
      firstFaults(members, find)
        .filter(({ member }) => !isField(member))
        .map((fault) => (isGuess ? likelySource(fault, members, find) : fault)),
    [members, find, isGuess],
  );
  if (faults.length === 0) return null;
  return (
    <div role="group" aria-label="Where NaN and +Inf start" className="first-faults">
      {faults.map((fault) => (
        <FaultButton key={fault.kind.mark} fault={fault} isGuess={isGuess} onOpen={onOpen} />
      ))}
      <span className="hint" title={isGuess ? SORTED_HINT : undefined}>
        {isGuess ? "by layer, as the order of saving is lost" : order}
        {isNarrowed && ", among the matches"}
      </span>
    </div>
  );
}
