import type { ReactNode } from "react";
import { LOCAL_ENGINE_ID } from "../../app/protocol/view.ts";
import { FileState } from "../data-file/file-notices.tsx";
import { request } from "../state/bridge.ts";
import { activeDataTab, activeTab, useWindow } from "../state/store.ts";
import { kernelState, type KernelState } from "../state/tab.ts";
import { bytesText, instructionSetText } from "../ui/format.ts";
import { useLatest } from "../ui/use-latest.ts";
import { useTicks } from "../ui/use-ticks.ts";

const STATE_TEXT: Record<KernelState, string> = {
  none: "No kernel",
  starting: "Starting",
  idle: "Idle",
  busy: "Busy",
  unstoppable: "Not responding",
  exited: "Kernel ended",
};

export function StatusBar(): ReactNode {
  const tab = useWindow(activeTab);
  const dataTab = useWindow(activeDataTab);
  const state = tab ? kernelState(tab) : "none";
  const waiting = Object.keys(tab?.kernel.pendingRuns ?? {}).length - 1;
  const threads = tab?.kernel.threads;
  const { value: engine } = useLatest(`${useTicks(500)} ${state}`, () =>
    request("engine/status", { engineId: LOCAL_ENGINE_ID }),
  );

  return (
    <footer className="status-bar" aria-label="Status">
      {dataTab ? (
        <FileState tab={dataTab} />
      ) : (
        <span role="status" aria-label="Kernel" className={`kernel-state ${state}`}>
          {STATE_TEXT[state]}
        </span>
      )}
      {waiting > 0 && <span>{waiting} queued</span>}
      <span className="spacer" />
      {threads !== undefined && (
        <span title="This notebook’s OpenMP and BLAS threads">
          <b>{threads}</b> {threads === 1 ? "thread" : "threads"}
        </span>
      )}
      {engine && (
        <>
          <span title="The kernels that OpenBLAS chose for this processor">
            OpenBLAS <b>{engine.blasKernel}</b>
          </span>
          <span title="The vector instructions of Kindling’s own kernels">
            SIMD <b>{instructionSetText(engine.instructionSet)}</b>
          </span>
          <span title="Memory held by the tensors of all notebooks and files">
            Tensor memory <b>{bytesText(engine.tensorBytes)}</b>
          </span>
          {engine.deviceBytes > 0 && (
            <span title="Memory held by tensors on GPUs">
              GPU memory <b>{bytesText(engine.deviceBytes)}</b>
            </span>
          )}
        </>
      )}
    </footer>
  );
}
