import { types } from "node:util";
import { PREFIX, WRITTEN_AS } from "../../../language/helpers.ts";

const GENERATED = PREFIX.replace("$", "\\$");
const NAME = "[\\p{ID_Continue}$]+";

/** V8 quotes the code that it ran in its messages. These turn that back into what the user wrote. */
const REWORDINGS: readonly [RegExp, string][] = [
  [new RegExp(`\\("\\${WRITTEN_AS}([^"]*)" , .*? , ${GENERATED}\\d+\\)`, "gu"), "$1"],
  [new RegExp(`\\(0 , (${GENERATED}[^()]*)\\)`, "gu"), "$1"],
  [new RegExp(`${GENERATED}\\$(${NAME})\\.value`, "gu"), "$1"],
  [new RegExp(`${GENERATED}copy_`, "gu"), ""],
  [new RegExp(`${GENERATED}import\\d+\\.`, "gu"), ""],
  [new RegExp(`\\((?:${GENERATED}\\d+ , )+`, "gu"), "("],
  [/\(*(?:\(intermediate value\)){2,}\)*/gu, "(…)"],
  [new RegExp(`^\\(.*${GENERATED}\\d+\\)`, "u"), "(…)"],
  [new RegExp(`${GENERATED}${NAME}\\(\\.\\.\\.\\)`, "gu"), "(…)"],
  [new RegExp(`${GENERATED}${NAME}`, "gu"), "…"],
  [
    /^Cannot (?:assign to read only|set) property '?value'? of .*#<OwnBinding>.*/u,
    "Assignment to constant variable.",
  ],
];

export function reword(message: string): string {
  return REWORDINGS.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), message);
}

/** Rewords an error in place. A message that quotes no generated code is the user's own, and stays as it is. */
export function mendError(thrown: unknown): void {
  if (!types.isNativeError(thrown)) return;
  const property = Object.getOwnPropertyDescriptor(thrown, "message");
  const value: unknown = property?.value;
  if (!property?.writable || typeof value !== "string") return;
  if (value.includes(PREFIX) || value.includes("#<OwnBinding>")) thrown.message = reword(value);
}
