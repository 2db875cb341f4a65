import type { Output } from "../protocol/kernel.ts";
import { type JsonObject, objectOrEmpty } from "./notebook.ts";

const PIXEL_TYPES = ["image/png", "image/jpeg", "image/gif"];

/** Longer markup would hold up the window, so its plain form is shown. */
const MAX_MARKUP_CHARACTERS = { html: 1_000_000, markdown: 100_000, svg: 5_000_000 };

type PlainOutput =
  | { readonly kind: "value"; readonly text: string }
  | { readonly kind: "image"; readonly dataUrl: string; readonly text: string }
  | { readonly kind: "markdown"; readonly source: string }
  | { readonly kind: "unshown"; readonly type: string };

export type ShownOutput =
  | Output
  | PlainOutput
  /** Not yet sanitised. `fallback` is for when that leaves nothing. */
  | { readonly kind: "html"; readonly html: string; readonly fallback: PlainOutput };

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

function markup(data: JsonObject, type: string, limit: number): string {
  const source = text(data[type]).trim();
  return source.length <= limit ? source : "";
}

/** In an `img`, a browser runs none of an SVG's script and fetches none of its addresses. */
function imageUrl(data: JsonObject): string | undefined {
  const type = PIXEL_TYPES.find((type) => type in data);
  if (type) return `data:${type};base64,${text(data[type])}`;
  const svg = markup(data, "image/svg+xml", MAX_MARKUP_CHARACTERS.svg).replace(/\p{Surrogate}/gu, "\uFFFD");
  // Jupyter takes an SVG without its namespace, and an `img` does not.
  const named = /\sxmlns\s*=/.test(svg)
    ? svg
    : svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  return svg === "" ? undefined : `data:image/svg+xml,${encodeURIComponent(named)}`;
}

function showWithoutHtml(data: JsonObject, outputType: string): PlainOutput {
  const dataUrl = imageUrl(data);
  if (dataUrl) return { kind: "image", dataUrl, text: text(data["text/plain"]) };
  const source = markup(data, "text/markdown", MAX_MARKUP_CHARACTERS.markdown);
  if (source) return { kind: "markdown", source };
  const latex = markup(data, "text/latex", MAX_MARKUP_CHARACTERS.markdown);
  if (latex) {
    const formula = /^\$\$?([^$]*)\$\$?$/.exec(latex)?.[1] ?? latex;
    return { kind: "markdown", source: formula.includes("$") ? latex : `$$\n${formula}\n$$` };
  }
  if ("text/plain" in data) return { kind: "value", text: text(data["text/plain"]) };
  return { kind: "unshown", type: Object.keys(data).join(", ") || outputType || "unknown" };
}

/** The richest form of an output from a file, which may be a stranger's and of any shape. */
export function showStoredOutput(json: JsonObject): ShownOutput {
  if (json.output_type === "stream") {
    return { kind: "stream", stream: json.name === "stderr" ? "stderr" : "stdout", text: text(json.text) };
  }
  if (json.output_type === "error") return showError(json);
  const data = objectOrEmpty(json.data);
  const fallback = showWithoutHtml(data, text(json.output_type));
  const html = markup(data, "text/html", MAX_MARKUP_CHARACTERS.html);
  // HTML beside a picture is as a rule a script that draws it again.
  return html && fallback.kind !== "image" ? { kind: "html", html, fallback } : fallback;
}
