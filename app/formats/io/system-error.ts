import { getSystemErrorMap } from "node:util";

/** "no such file or directory", without the code and the path that the error's own message has. */
export function systemCause({ errno }: NodeJS.ErrnoException): string | undefined {
  return getSystemErrorMap().get(errno ?? 0)?.[1];
}

export const causeOf = (error: Error): string => systemCause(error) ?? error.message;
