// The actions that write a file, which the user chooses in a dialog of main's.
import type { Exported, ExportFormat } from "../../../app/protocol/edits.ts";
import { partOf, selectedSlicing, type Slicing, stackOf } from "../../../app/protocol/slicing.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { request } from "../../state/bridge.ts";
import type { Shown } from "../../state/shown.ts";
import { attempt, useWindow } from "../../state/store.ts";
import { shapeText } from "../../ui/format.ts";
import { selectionCode } from "./code.ts";
import { composePicture } from "./compose-picture.ts";
import { whileWaiting } from "./notices.tsx";
import { namesAcross } from "./placing.ts";
import { frameOf, type ActionContext } from "./state.ts";

export type Extent = "selection" | "slice" | "tensor";

function confirmation(exported: Exported | null): string | undefined {
  return exported ? [`Saved ${exported.name}.`, ...exported.remarks].join(" ") : undefined;
}

/** An array has the tensor's order of dimensions, as the code for it gives. A table is laid out as the screen is. */
function contentsOf(
  { operand, columns }: Shown,
  format: ExportFormat,
  slicing?: Slicing,
): { operand: Operand; names?: readonly string[] } {
  if (!slicing) return { operand, names: columns };
  const part = partOf(operand, slicing);
  const names = namesAcross(columns, slicing);
  return format === "npy" || (part.shape.length < 2 && !names)
    ? { operand: part }
    : { operand: stackOf(operand, slicing), names };
}

export async function exportValues(
  { tensor, inspection }: ActionContext,
  extent: Extent,
  format: ExportFormat,
): Promise<string | undefined> {
  const { slicing, selection } = inspection.getState();
  const chosen = { selection: selectedSlicing(slicing, selection), slice: slicing, tensor: undefined }[
    extent
  ];
  const exported = request("export/values", {
    tabId: useWindow.getState().activeId,
    title: tensor.title,
    format,
    ...contentsOf(tensor, format, chosen),
  });
  const cancel = (): void => attempt(request("export/cancel", {}));
  return confirmation(await whileWaiting(tensor, { text: "Exporting…", cancel }, exported));
}

export async function exportPicture({
  tensor,
  inspection,
  scale,
}: ActionContext): Promise<string | undefined> {
  const { title, operand } = tensor;
  const frame = frameOf(tensor);
  const picture = frame?.querySelector<HTMLCanvasElement>("[data-picture]");
  if (!picture) throw new Error("There is no picture to export.");
  const { slicing, view } = inspection.getState();
  const caption = selectionCode(title, slicing, operand.shape);
  // What the screen says of a partial or stale picture goes with it.
  const caveat = frame?.querySelector("[data-caveat]")?.textContent;
  const detail = `${shapeText(operand.shape)}, ${valueTypeOf(operand)}${caveat ? ` (${caveat})` : ""}`;
  const png = await composePicture(picture, caption, detail, view.hasColourBar ? scale : undefined);
  return confirmation(await request("export/picture", { tabId: useWindow.getState().activeId, title, png }));
}
