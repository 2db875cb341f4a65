import { basename } from "node:path";
import { systemCause } from "../formats/io/system-error.ts";
import { codeOf, Failure } from "../protocol/failure.ts";
import { visible } from "../protocol/plain-text.ts";

function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

/** An error as a sentence for the user: "No such file or directory." rather than "ENOENT: …, open '/…'". */
export function errorMessage(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const cause = systemCause(error);
  return cause ? sentence(cause) : error.message;
}

export function saveFailure(path: string, cause: unknown): Error {
  return new Failure(
    codeOf(cause),
    `Could not save ${visible(basename(path))}. ${sentence(errorMessage(cause))}`,
  );
}
