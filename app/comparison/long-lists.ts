import { METADATA, isTexts } from "../formats/members.ts";

/** A few tags are worth their rows. A vocabulary would bury the tensors. */
const MOST_LISTED = 16;

/** Whether it is a list in a file's metadata that is shown as one value, and not with a row for each item. */
export function isLongMetadataList(value: unknown, name: string): boolean {
  return (
    Array.isArray(value) && value.length > MOST_LISTED && name.startsWith(`${METADATA}.`) && isTexts(value)
  );
}
