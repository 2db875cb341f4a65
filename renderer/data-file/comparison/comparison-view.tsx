import { ArrowLeftRight, NotebookPen, X } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../../app/protocol/plain-text.ts";
import type { Tolerance } from "../../../app/protocol/scans.ts";
import { SharedTolerance, useTolerance } from "../../inspector/comparison/tolerance.tsx";
import { attempt } from "../../state/store.ts";
import { Button } from "../../ui/button.tsx";
import { setComparison } from "../data-actions.ts";
import { type DataTab, loneTensor } from "../../state/data-tab.ts";
import { FileNotices, NotLoaded, ReloadNotice } from "../file-notices.tsx";
import { openPairInNotebook } from "../open-in-notebook.ts";
import "./comparison.css";
import { DifferenceTable } from "./difference-table.tsx";
import { fileLabels } from "./file-labels.ts";
import { LonePair } from "./lone-pair.tsx";

interface SidesProps {
  /** Of the tab that shows the comparison. */
  readonly fileId: number;
  readonly a: DataTab;
  readonly b: DataTab;
  readonly tolerance: Tolerance;
  readonly active: boolean;
}

function Sides({ fileId, a, b, tolerance, active }: SidesProps): ReactNode {
  if (!a.loaded || !b.loaded) return <NotLoaded tab={a.loaded ? b : a} />;
  const files = { fileId, fileA: a.file, fileB: b.file, inA: a.loaded, inB: b.loaded, tolerance };
  const [loneA, loneB] = [loneTensor(a.loaded), loneTensor(b.loaded)];
  if (!loneA || !loneB) return <DifferenceTable {...files} active={active} />;
  return active && <LonePair {...files} a={loneA} b={loneB} />;
}

interface ComparisonViewProps {
  readonly own: DataTab;
  readonly other: DataTab;
  readonly active: boolean;
}

export function ComparisonView({ own, other, active }: ComparisonViewProps): ReactNode {
  const { fileId } = own.file;
  const { otherId, swapped } = own.comparison!;
  const [a, b] = swapped ? [other, own] : [own, other];
  const labels = fileLabels(a.file, b.file);
  // Exact at first, as `kindling diff` is.
  const { tolerance, fields } = useTolerance({ absolute: "", relative: "" });
  const side = (letter: string, label: string, { file }: DataTab): ReactNode => (
    <span className="compared-file" title={visible(file.path)}>
      <b>{letter}</b> {label}
    </span>
  );
  return (
    <>
      <div role="toolbar" aria-label="Comparison" className="toolbar">
        {side("A", labels[0], a)}
        <Button
          icon={ArrowLeftRight}
          label="Swap A and B"
          onClick={() => setComparison(fileId, { otherId, swapped: !swapped })}
        />
        {side("B", labels[1], b)}
        <span className="spacer" />
        <ReloadNotice tab={a} />
        <ReloadNotice tab={b} />
        {fields}
        <Button
          icon={NotebookPen}
          label="Open both in a notebook"
          onClick={() => attempt(openPairInNotebook(a.file, b.file))}
        />
        <Button
          icon={X}
          label="Stop comparing"
          text="Stop comparing"
          onClick={() => setComparison(fileId, undefined)}
        />
      </div>
      <FileNotices tab={a} named />
      <FileNotices tab={b} named />
      <SharedTolerance value={tolerance}>
        <Sides {...{ fileId, a, b, tolerance, active }} />
      </SharedTolerance>
    </>
  );
}
