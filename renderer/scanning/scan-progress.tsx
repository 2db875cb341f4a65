import { Play, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import type { Scanned } from "./use-scan.ts";
import "./scan-progress.css";

interface ScanProgressProps {
  readonly scan: Pick<Scanned<unknown>, "progress" | "cancelled" | "cancel" | "restart">;
  readonly label: string;
}

/** Nothing, unless a scan is slow or was cancelled. */
export function ScanProgress({ scan, label }: ScanProgressProps): ReactNode {
  if (!scan.cancelled && scan.progress === undefined) return null;
  return (
    <div className="scan-progress" role="group" aria-label={`${label} scan`}>
      <span className="scan-label">{label}</span>
      {scan.progress === undefined ? (
        <span className="scan-cancelled">Cancelled</span>
      ) : (
        <>
          <progress value={scan.progress} aria-label={label} />
          <span className="scan-percent">{Math.floor(scan.progress * 100)}%</span>
        </>
      )}
      {/* One button for both, so that it keeps the focus. */}
      <Button
        {...(scan.progress === undefined
          ? { icon: Play, label: "Resume", text: "Resume", onClick: scan.restart }
          : { icon: X, label: "Cancel", onClick: scan.cancel })}
      />
    </div>
  );
}
