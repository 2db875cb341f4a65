import { castDraft } from "immer";
import type { Tracking } from "../../app/protocol/kernel.ts";
import { GRADIENT, pathCode, type PathKey } from "../../app/protocol/variable-path.ts";
import { findTensor, findVariable } from "../state/find-tensor.ts";
import type { Shown } from "../state/shown.ts";
import { updateTab } from "../state/store.ts";
import type { Subject, Tab } from "../state/tab.ts";

export function inspect(notebookId: number, subject: Subject): void {
  updateTab(notebookId, (tab) => {
    tab.inspected = castDraft(subject);
  });
}

/** What a subject is called, and the tensor that it stands for now, if any. */
export function resolveSubject(
  tab: Tab,
  subject: Subject,
): { title: string; shown?: Shown; tracking?: Tracking } {
  const { notebookId } = tab.file;
  if (subject.kind === "variable") {
    const { path } = subject;
    const title = pathCode(path);
    const found = findVariable(tab, path);
    return {
      title,
      tracking: found?.tracking,
      shown: found && {
        title,
        code: title,
        operand: found.view,
        labels: found.labels,
        notebookId,
        path,
      },
    };
  }
  const cell = tab.notebook.cells.find(({ id }) => id === subject.cellId);
  const title = pathCode([`Result [${cell?.executionCount ?? " "}]`, ...subject.keys]);
  const found = cell && findTensor(cell.outputs, subject.index, subject.keys, tab.kernel.gradients);
  // An edit to an image's copy would never reach the user's tensor.
  const editor = found?.isCopy ? {} : { notebookId };
  return {
    title,
    tracking: found?.tracking,
    shown: found && { title, operand: found.view, labels: found.labels, ...editor },
  };
}

function withKeys(subject: Subject, change: (keys: readonly PathKey[]) => PathKey[]): Subject {
  if (subject.kind === "result") return { ...subject, keys: change(subject.keys) };
  const [name, ...keys] = subject.path;
  return { ...subject, path: [name, ...change(keys)] };
}

/** For a tracked tensor or its gradient: the tensor's tracking, and the other of the two. */
export function counterpartOf(
  tab: Tab,
  subject: Subject,
): { tracking: Tracking; isGradient: boolean; other: Subject } | undefined {
  const owner = withKeys(subject, (keys) => keys.slice(0, -1));
  const keys = subject.kind === "result" ? subject.keys : subject.path.slice(1);
  const ownerTracking = keys.at(-1) === GRADIENT && resolveSubject(tab, owner).tracking;
  if (ownerTracking) return { tracking: ownerTracking, isGradient: true, other: owner };
  const { tracking } = resolveSubject(tab, subject);
  return tracking && { tracking, isGradient: false, other: withKeys(subject, (keys) => [...keys, GRADIENT]) };
}

/** Opening takes a few frames, and a tensor with no elements never gets a picture. */
const MOST_FRAMES = 20;

/** Focuses the picture of what has just been inspected. */
export function focusInspector(framesLeft = MOST_FRAMES): void {
  requestAnimationFrame(() => {
    const pictures = document.querySelectorAll<HTMLElement>("[data-active=true] .picture [tabindex='0']");
    const picture = [...pictures].find((each) => each.checkVisibility());
    if (picture) picture.focus({ preventScroll: true });
    else if (framesLeft > 0) focusInspector(framesLeft - 1);
  });
}
