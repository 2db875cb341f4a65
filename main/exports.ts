import type { BrowserWindow } from "electron";
import { basename, join } from "node:path";
import { saveFailure } from "../app/engine/error-message.ts";
import { writeWhole } from "../app/formats/io/replacement.ts";
import type { Engine } from "../app/protocol/engine.ts";
import { codeOf } from "../app/protocol/failure.ts";
import type { Payload, Result } from "../app/protocol/ipc.ts";
import { visible } from "../app/protocol/plain-text.ts";
import { chooseSavePath } from "./notebooks/dialogs.ts";

const FILE_KINDS = { npy: "NumPy arrays", csv: "Comma-separated values", png: "PNG pictures" };

/** `title` only suggests a name. The user chooses the file. */
function choosePath(
  window: BrowserWindow,
  folder: string,
  title: string,
  extension: keyof typeof FILE_KINDS,
): Promise<string | undefined> {
  const name =
    title
      .match(/[\p{L}\p{N}_]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "tensor";
  return chooseSavePath(window, join(folder, `${name}.${extension}`), [`.${extension}`], {
    kind: FILE_KINDS[extension],
  });
}

export async function exportValues(
  window: BrowserWindow,
  engine: Engine,
  folder: string,
  { exportId, title, operand, format, names }: Payload<"export/values">,
): Promise<Result<"export/values">> {
  await engine.request("export/open", { exportId, operand, format, names });
  try {
    const path = await choosePath(window, folder, title, format);
    if (path === undefined) return null;
    return {
      name: visible(basename(path)),
      remarks: await engine.request("export/write", { exportId, path }),
    };
  } catch (error) {
    if (codeOf(error) === "STOPPED") return null;
    throw error;
  } finally {
    await engine.request("export/close", { exportId });
  }
}

export async function exportPicture(
  window: BrowserWindow,
  folder: string,
  { title, png }: Payload<"export/picture">,
): Promise<Result<"export/picture">> {
  const path = await choosePath(window, folder, title, "png");
  if (path === undefined) return null;
  await writeWhole(path, png).catch((error: unknown) => {
    throw saveFailure(path, error);
  });
  return { name: visible(basename(path)), remarks: [] };
}
