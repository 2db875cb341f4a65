// The actions that write a file, which the user chooses in a dialog of main's.
import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import type { Exported, ExportFormat } from "../../../app/protocol/edits.ts";
import { columnsOf } from "../../../app/protocol/labels.ts";
import { indexOf, partOf, selectedSlicing, type Slicing, stackOf } from "../../../app/protocol/slicing.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { request } from "../../state/bridge.ts";
import { sliceCaption } from "../../state/coordinates.ts";
import type { Shown } from "../../state/shown.ts";
import { attempt, useWindow } from "../../state/store.ts";
import { shapeText } from "../../ui/format.ts";
import { themeValue } from "../../ui/theme.ts";
import { COLOUR_BAR_HEIGHT, drawColourBar } from "../colours/colour-bar.tsx";
import { selectionCode } from "../../documents/tensor-code.ts";
import { whileWaiting } from "./notices.tsx";
import { namesAcross } from "./placing.ts";
import { type ActionContext, frameOf } from "./state.ts";

const MARGIN = 16;
const CAPTION_HEIGHT = 44;
const BAR_GAP = 12;

/** A view's canvases as one, laid out as they are on screen. */
function joined(canvases: readonly HTMLCanvasElement[]): HTMLCanvasElement | undefined {
  if (canvases.length < 2) return canvases.at(0);
  const first = canvases[0].getBoundingClientRect();
  const places = canvases.map((canvas) => {
    const { left, top } = canvas.getBoundingClientRect();
    const [x, y] = [left - first.left, top - first.top].map((at) => Math.round(at * devicePixelRatio));
    return { canvas, x, y };
  });
  const whole = document.createElement("canvas");
  whole.width = Math.max(...places.map(({ canvas, x }) => x + canvas.width));
  whole.height = Math.max(...places.map(({ canvas, y }) => y + canvas.height));
  for (const { canvas, x, y } of places) whole.getContext("2d")!.drawImage(canvas, x, y);
  return whole;
}

/** A PNG of the picture as it is on screen, pixel for pixel, between a caption and the colour bar. */
async function composePicture(
  picture: HTMLCanvasElement,
  caption: string,
  detail: string,
  scale: ColourScale | undefined,
): Promise<Uint8Array<ArrayBuffer>> {
  const ratio = devicePixelRatio;
  const [width, height] = [picture.width / ratio, picture.height / ratio];
  const top = MARGIN + CAPTION_HEIGHT;
  const sheet = document.createElement("canvas");
  sheet.width = (width + 2 * MARGIN) * ratio;
  sheet.height = (top + height + (scale ? BAR_GAP + COLOUR_BAR_HEIGHT : 0) + MARGIN) * ratio;
  const context = sheet.getContext("2d")!;
  context.fillStyle = themeValue("page");
  context.fillRect(0, 0, sheet.width, sheet.height);
  context.drawImage(picture, Math.round(MARGIN * ratio), Math.round(top * ratio));

  context.scale(ratio, ratio);
  context.fillStyle = themeValue("text");
  context.font = `600 13px ${themeValue("mono")}`;
  context.fillText(caption, MARGIN, MARGIN + 13, width);
  context.fillStyle = themeValue("muted");
  context.font = `11.5px ${themeValue("sans")}`;
  context.fillText(detail, MARGIN, MARGIN + 31, width);
  if (scale) drawColourBar(context, scale, { x: MARGIN, y: top + height + BAR_GAP, width });

  const blob = await new Promise<Blob | null>((resolve) => sheet.toBlob(resolve, "image/png"));
  if (!blob) throw new Error("The picture could not be made into a PNG.");
  return new Uint8Array(await blob.arrayBuffer());
}

/** An export outlives a reload of the page, so the count starts past any that the page has used before. */
let lastExportId = Date.now();

export type ExportExtent = "selection" | "slice" | "tensor";

function confirmation(exported: Exported | null): string | undefined {
  return exported ? [`Saved ${exported.name}.`, ...exported.remarks].join(" ") : undefined;
}

/** An array has the tensor's order of dimensions, as the code for it gives. A table is laid out as the screen is. */
function contentsOf(
  { operand, labels }: Shown,
  format: ExportFormat,
  slicing?: Slicing,
): { operand: Operand; names?: readonly string[] } {
  const columns = columnsOf(labels);
  if (!slicing) return { operand, names: columns };
  const part = partOf(operand, slicing);
  const names = namesAcross(columns, slicing);
  return format === "npy" || (part.shape.length < 2 && !names)
    ? { operand: part }
    : { operand: stackOf(operand, slicing), names };
}

export async function exportValues(
  { tensor, inspection }: ActionContext,
  extent: ExportExtent,
  format: ExportFormat,
): Promise<string | undefined> {
  const { slicing, selection } = inspection.getState();
  const chosen = { selection: selectedSlicing(slicing, selection), slice: slicing, tensor: undefined }[
    extent
  ];
  const exportId = ++lastExportId;
  const exported = request("export/values", {
    exportId,
    tabId: useWindow.getState().activeId,
    title: tensor.title,
    format,
    ...contentsOf(tensor, format, chosen),
  });
  const cancel = (): void =>
    attempt(request("export/cancel", { engineId: tensor.operand.engineId, exportId }));
  return confirmation(await whileWaiting(tensor, { text: "Exporting…", cancel }, exported));
}

export async function exportPicture({
  tensor,
  inspection,
  scale,
}: ActionContext): Promise<string | undefined> {
  const { title, operand } = tensor;
  const frame = frameOf(tensor);
  const picture = joined([...(frame?.querySelectorAll<HTMLCanvasElement>("[data-picture]") ?? [])]);
  if (!picture) throw new Error("There is no picture to export.");
  const { slicing, selection, view } = inspection.getState();
  const caption = selectionCode(title, slicing, operand.shape);
  // What the screen says of a partial or stale picture goes with it.
  const caveat = frame?.querySelector("[data-caveat]")?.textContent;
  const facts = [
    shapeText(operand.shape),
    valueTypeOf(operand),
    sliceCaption(tensor.labels, slicing),
    view.pictureDetail?.(indexOf(slicing, selection.focus)),
  ];
  const detail = `${facts.filter(Boolean).join(", ")}${caveat ? ` (${caveat})` : ""}`;
  const png = await composePicture(picture, caption, detail, view.hasColourBar ? scale : undefined);
  return confirmation(await request("export/picture", { tabId: useWindow.getState().activeId, title, png }));
}
