import { memo, type ReactNode } from "react";
import type { DataFile, TensorMember } from "../../app/protocol/data-file.ts";
import { TensorComparison } from "../inspector/comparison/tensor-comparison.tsx";
import { TensorInspector } from "../inspector/tensor-inspector.tsx";
import { comparisonPrefix, shownOf, statePrefix } from "../state/data-tab.ts";
import { fileLabels } from "./comparison/file-labels.ts";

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

export interface ComparedFiles {
  /** Of the tab that shows the comparison. */
  readonly fileId: number;
  readonly fileA: DataFile;
  readonly fileB: DataFile;
}

interface PairInspectorProps extends ComparedFiles {
  readonly a: TensorMember;
  readonly b: TensorMember;
}

export const PairInspector = memo(function PairInspector(props: PairInspectorProps): ReactNode {
  const { fileId, fileA, fileB, a, b } = props;
  const [titleA, titleB] = fileLabels(fileA, fileB);
  return (
    <div className="data-body">
      <TensorComparison
        a={{ ...shownOf(fileA, a), title: titleA }}
        b={{ ...shownOf(fileB, b), title: titleB }}
        stateKey={comparisonPrefix(fileId) + a.name}
      />
    </div>
  );
});
