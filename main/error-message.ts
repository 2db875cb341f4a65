import { getSystemErrorMap } from "node:util";

/** An error as a sentence for the user: "No such file or directory." rather than "ENOENT: …, open '/…'". */
export function errorMessage(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  const description = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return description ? `${description[0].toUpperCase()}${description.slice(1)}.` : error.message;
}
