import { ArrowLeftRight, X } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../../app/protocol/plain-text.ts";
import { Button } from "../../ui/button.tsx";
import { setComparison } from "../data-actions.ts";
import { type DataTab, loneTensor } from "../../state/data-tab.ts";
import { FileNotices, NotLoaded, ReloadNotice } from "../file-notices.tsx";
import "./comparison.css";
import { DifferenceTable } from "./difference-table.tsx";
import { LonePair } from "./lone-pair.tsx";

interface SidesProps {
  /** Of the tab that shows the comparison. */
  readonly fileId: number;
  readonly a: DataTab;
  readonly b: DataTab;
  readonly active: boolean;
}

function Sides({ fileId, a, b, active }: SidesProps): ReactNode {
  if (!a.loaded || !b.loaded) return <NotLoaded tab={a.loaded ? b : a} />;
  const files = { fileId, fileA: a.file, fileB: b.file, inA: a.loaded, inB: b.loaded };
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
  const side = (letter: string, { file }: DataTab): ReactNode => (
    <span className="compared-file" title={visible(file.path)}>
      <b>{letter}</b> {a.file.name === b.file.name ? `${file.folder.name}/${file.name}` : file.name}
    </span>
  );
  return (
    <>
      <div role="toolbar" aria-label="Comparison" className="toolbar">
        {side("A", a)}
        <Button
          icon={ArrowLeftRight}
          label="Swap A and B"
          onClick={() => setComparison(fileId, { otherId, swapped: !swapped })}
        />
        {side("B", b)}
        <span className="spacer" />
        <ReloadNotice tab={a} />
        <ReloadNotice tab={b} />
        <Button
          icon={X}
          label="Stop comparing"
          text="Stop comparing"
          onClick={() => setComparison(fileId, undefined)}
        />
      </div>
      <FileNotices tab={a} named />
      <FileNotices tab={b} named />
      <Sides {...{ fileId, a, b, active }} />
    </>
  );
}
