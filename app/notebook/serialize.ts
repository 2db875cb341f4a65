import { restoreSpelling } from "./exact-json.ts";
import {
  type Cell,
  type CellOutput,
  type JsonObject,
  KERNEL_NAME,
  LANGUAGE_NAME,
  NBFORMAT_MINOR,
  type Notebook,
  objectOrEmpty,
  otherLanguage,
  readOnlyReason,
  starIsMatmul,
  withStarChoice,
} from "./notebook.ts";

function toLines(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

function outputJson(output: CellOutput, executionCount: number | null): JsonObject {
  switch (output.kind) {
    case "stored":
      return output.json;
    case "stream":
      return { output_type: "stream", name: output.stream, text: toLines(output.text) };
    // Jupyter shows the traceback alone, so the message leads it.
    case "error":
      return {
        output_type: "error",
        ename: output.name,
        evalue: output.message,
        traceback: [`${output.name}: ${output.message}`, ...output.traceback],
      };
    // A view means nothing outside the process that owns its storage, so only text and a picture are stored.
    default: {
      const data = { "text/plain": toLines(output.text), ...(output.png && { "image/png": output.png }) };
      return output.displayId === undefined
        ? { output_type: "execute_result", execution_count: executionCount, data, metadata: {} }
        : { output_type: "display_data", data, metadata: {} };
    }
  }
}

export function cellJson({ id, type, source, executionCount, outputs, rest }: Cell): JsonObject {
  const common = { ...rest, id, cell_type: type, source: toLines(source) };
  if (type !== "code") return common;
  return {
    ...common,
    execution_count: executionCount,
    outputs: outputs.map((output) => outputJson(output, executionCount)),
  };
}

function metadataJson(notebook: Notebook): JsonObject {
  const { metadata } = notebook;
  if (readOnlyReason(notebook)) return metadata;
  const language = objectOrEmpty(metadata.language_info);
  return {
    ...withStarChoice(metadata, starIsMatmul(metadata)),
    language_info: {
      name: LANGUAGE_NAME,
      file_extension: ".ts",
      ...(otherLanguage(language.name) ? {} : language),
    },
    kernelspec: {
      ...objectOrEmpty(metadata.kernelspec),
      name: KERNEL_NAME,
      display_name: "Kindling",
      language: LANGUAGE_NAME,
    },
  };
}

function sortKeys(_key: string, value: unknown): unknown {
  if (objectOrEmpty(value) !== value) return value;
  return Object.fromEntries(Object.entries(value as JsonObject).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Writes nbformat 4.5 as Jupyter lays it out (sorted keys, one space), so that files diff cleanly between the two. */
export function serializeNotebook(notebook: Notebook): string {
  const file = {
    ...notebook.rest,
    nbformat: 4,
    nbformat_minor: Math.max(NBFORMAT_MINOR, Number(notebook.rest.nbformat_minor ?? 0)),
    metadata: metadataJson(notebook),
    cells: notebook.cells.map(cellJson),
  };
  return `${restoreSpelling(JSON.stringify(file, sortKeys, 1))}\n`;
}
