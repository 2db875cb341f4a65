import { memo, type ReactNode } from "react";
import type { DataFile, TensorMember } from "../../app/protocol/data-file.ts";
import { TensorInspector } from "../inspector/tensor-inspector.tsx";
import { shownOf, statePrefix } from "../state/data-tab.ts";

interface MemberInspectorProps {
  readonly file: DataFile;
  readonly member: TensorMember;
}

/** Memoised, since the list beside it redraws whenever a scan ends. */
export const MemberInspector = memo(function MemberInspector({
  file,
  member,
}: MemberInspectorProps): ReactNode {
  return (
    <div className="data-body">
      <TensorInspector shown={shownOf(file, member)} stateKey={statePrefix(file.fileId) + member.accessor} />
    </div>
  );
});
