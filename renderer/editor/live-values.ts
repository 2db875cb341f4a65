import type { ValueInfo } from "../../app/protocol/kernel.ts";
import { pathCode, type VariablePath } from "../../app/protocol/variable-path.ts";
import { request } from "../state/bridge.ts";
import { findTab } from "../state/store.ts";

/** A kernel answers between the steps of a running cell, but not during one long operation. */
const PATIENCE_MILLISECONDS = 60;

/** What the kernel last reported unasked: the variables, and the tensors that it found in them. */
function lastReported(notebookId: number, path: VariablePath): ValueInfo | undefined {
  const variable = findTab(notebookId)?.kernel.variables.find(({ name }) => name === path[0]);
  if (!variable) return undefined;
  const code = pathCode(path);
  const tensors = (variable.nested ?? []).map(({ path, view }) => ({
    path,
    shape: view.shape,
    summary: `${view.dtype} [${view.shape.join(", ")}]`,
  }));
  const properties = tensors.flatMap(({ path: inner, summary }) => {
    const [name, parent] = [inner.at(-1), inner.slice(1, -1)];
    return typeof name === "string" && pathCode([inner[0], ...parent]) === code ? [{ name, summary }] : [];
  });
  const own =
    path.length === 1
      ? { summary: variable.summary, shape: variable.view?.shape }
      : tensors.find((each) => pathCode(each.path) === code);
  return own || properties.length > 0
    ? { summary: own?.summary ?? "Object", shape: own?.shape, properties }
    : undefined;
}

/** What the notebook's kernel holds at a path now, if anything. */
export async function liveValue(
  notebookId: number,
  path: VariablePath | undefined,
): Promise<ValueInfo | undefined> {
  const reported = path && findTab(notebookId)?.kernel.variables.some(({ name }) => name === path[0]);
  if (!reported) return undefined;
  const late = new Promise<"late">((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, "late"));
  const answer = await Promise.race([
    request("kernel/value-info", { notebookId, path }).catch(() => null),
    late,
  ]);
  return answer === "late" ? lastReported(notebookId, path) : (answer ?? undefined);
}
