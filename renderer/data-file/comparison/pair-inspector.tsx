import { memo, type ReactNode } from "react";
import type { DataFile, TensorMember } from "../../../app/protocol/data-file.ts";
import { TensorComparison } from "../../inspector/comparison/tensor-comparison.tsx";
import { comparisonPrefix, shownOf } from "../../state/data-tab.ts";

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
  return (
    <div className="data-body">
      <TensorComparison
        a={{ ...shownOf(fileA, a), title: fileA.name }}
        b={{ ...shownOf(fileB, b), title: fileB.name }}
        stateKey={comparisonPrefix(fileId) + a.name}
      />
    </div>
  );
});
