import type { DataFile } from "../../../app/protocol/data-file.ts";
import { whileWaiting, withNotice } from "../../inspector/editing/notices.tsx";
import { inspectionFor } from "../../inspector/inspections.ts";
import { goTo } from "../../inspector/navigation.ts";
import { MARK_LABELS } from "../../inspector/non-finite.ts";
import { scan } from "../../scanning/scan.ts";
import { shownOf, statePrefix } from "../../state/data-tab.ts";
import type { Fault } from "./first-faults.ts";

let latest: AbortController | undefined;

/** Has the member's inspector go to its first element of that kind. */
export function goToFault(file: DataFile, { member, kind }: Fault): void {
  latest?.abort();
  const controller = (latest = new AbortController());
  const { signal } = controller;
  const shown = shownOf(file, member);
  const store = inspectionFor(statePrefix(file.fileId) + member.accessor, shown);
  const waiting = { text: `Finding the first ${MARK_LABELS[kind.mark]}…`, cancel: () => controller.abort() };
  void withNotice(shown, async () => {
    const question = { operand: member.view, after: null, kinds: kind.flag };
    try {
      const index = await whileWaiting(shown, waiting, scan("tensor/find-non-finite", question, { signal }));
      if (index) goTo(store, index);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  });
}
