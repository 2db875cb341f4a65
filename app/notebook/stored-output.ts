import type { Output } from "../protocol/kernel.ts";
import { type JsonObject, objectOrEmpty } from "./notebook.ts";

/** Formats that hold only pixels. SVG and HTML can hold script and addresses, so they are never shown. */
const IMAGE_TYPES = ["image/png", "image/jpeg"];

export type ShownOutput =
  | Output
  | { readonly kind: "image"; readonly dataUrl: string; readonly text: string }
  | { readonly kind: "unshown"; readonly type: string };

function strings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

function text(value: unknown): string {
  return strings(value).join("");
}

function showError(json: JsonObject): ShownOutput {
  const name = text(json.ename);
  const message = text(json.evalue);
  const traceback = strings(json.traceback).filter((line) => line !== `${name}: ${message}`);
  return { kind: "error", name, message, traceback };
}

/** The inert form of an output from a file, which may be a stranger's and of any shape. */
export function showStoredOutput(json: JsonObject): ShownOutput {
  if (json.output_type === "stream") {
    return { kind: "stream", stream: json.name === "stderr" ? "stderr" : "stdout", text: text(json.text) };
  }
  if (json.output_type === "error") return showError(json);
  const data = objectOrEmpty(json.data);
  const imageType = IMAGE_TYPES.find((type) => type in data);
  if (imageType) {
    const dataUrl = `data:${imageType};base64,${text(data[imageType])}`;
    return { kind: "image", dataUrl, text: text(data["text/plain"]) };
  }
  if ("text/plain" in data) return { kind: "value", text: text(data["text/plain"]) };
  return { kind: "unshown", type: Object.keys(data).join(", ") || text(json.output_type) || "unknown" };
}
