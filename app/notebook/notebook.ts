import type { Output } from "../protocol/kernel.ts";

export type JsonObject = Readonly<Record<string, unknown>>;

/** An output read from a file. It is written back as it came, whatever its type. */
interface StoredOutput {
  readonly kind: "stored";
  readonly json: JsonObject;
}

export type CellOutput = Output | StoredOutput;

export interface Cell {
  readonly id: string;
  /** "code", "markdown", "raw", or a type from a later nbformat. */
  readonly type: string;
  readonly source: string;
  readonly executionCount: number | null;
  readonly outputs: readonly CellOutput[];
  /** Every other field of the cell in its file, such as metadata and attachments. */
  readonly rest: JsonObject;
}

export interface Notebook {
  readonly cells: readonly Cell[];
  readonly metadata: JsonObject;
  /** Every other top-level field of its file. */
  readonly rest: JsonObject;
}

export const KERNEL_NAME = "kindling";
export const LANGUAGE_NAME = "typescript";

/** The version of what Kindling itself puts in a notebook, stored as `metadata.kindling.version`. */
const FORMAT_VERSION = 2;

/** The first nbformat 4 with cell ids. */
export const NBFORMAT_MINOR = 5;

export const MAX_NOTEBOOK_BYTES = 100_000_000;

/** The value if it is a JSON object, and otherwise an empty one. */
export function objectOrEmpty(value: unknown): JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};
}

export function newCellId(): string {
  return crypto.randomUUID().replaceAll("-", "").slice(0, 12);
}

export function newCell(type: "code" | "markdown"): Cell {
  return { id: newCellId(), type, source: "", executionCount: null, outputs: [], rest: { metadata: {} } };
}

export function newNotebook(isMatmul = false): Notebook {
  return { cells: [newCell("code")], metadata: withStarChoice({}, isMatmul), rest: {} };
}

/**
 * Whether the notebook's author has said that `*` is the matrix product even where it could be element-wise. In version 1
 * it always was.
 */
export function starIsMatmul(metadata: JsonObject): boolean {
  const own = objectOrEmpty(metadata.kindling);
  return own.version === 1 || own.starIsMatmul === true;
}

/** The metadata in the current version, with that choice made or left open. */
export function withStarChoice(metadata: JsonObject, isMatmul: boolean): JsonObject {
  const { starIsMatmul: _before, ...own } = objectOrEmpty(metadata.kindling);
  return {
    ...metadata,
    kindling: { ...own, ...(isMatmul && { starIsMatmul: true }), version: FORMAT_VERSION },
  };
}

function nonEmptyText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** The language that a value names, unless it is Kindling's. */
export function otherLanguage(value: unknown): string | undefined {
  const language = nonEmptyText(value);
  return language?.toLowerCase() === LANGUAGE_NAME ? undefined : language;
}

/** Why Kindling cannot run this notebook, without a full stop, or undefined when it is Kindling's own. */
export function cannotRunReason({ metadata }: Notebook): string | undefined {
  const kernelspec = objectOrEmpty(metadata.kernelspec);
  const name = nonEmptyText(kernelspec.name);
  if (name && name !== KERNEL_NAME) {
    const kernel = nonEmptyText(kernelspec.display_name) ?? name;
    return `This notebook was written for the kernel “${kernel}”. Kindling runs only its own`;
  }
  const language =
    otherLanguage(kernelspec.language) ?? otherLanguage(objectOrEmpty(metadata.language_info).name);
  if (!name && language) {
    return `This notebook is in the language “${language}”. Kindling runs only TypeScript`;
  }
  const { version } = objectOrEmpty(metadata.kindling);
  if (typeof version === "number" && version > FORMAT_VERSION) {
    return `This notebook was saved by a newer Kindling (format ${version}). Running it needs an update`;
  }
  return undefined;
}

/** Why the window shows this notebook without running or changing it. */
export function readOnlyReason(notebook: Notebook): string | undefined {
  const reason = cannotRunReason(notebook);
  return reason && `${reason}, so it is open for reading.`;
}
