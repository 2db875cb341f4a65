import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import { themeValue } from "../../ui/theme.ts";
import { COLOUR_BAR_HEIGHT, drawColourBar } from "../colours/draw-colour-bar.ts";

const MARGIN = 16;
const CAPTION_HEIGHT = 44;
const BAR_GAP = 12;

/** A PNG of the picture as it is on screen, pixel for pixel, between a caption and the colour bar. */
export async function composePicture(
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
