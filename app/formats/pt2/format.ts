import type { Format } from "../format.ts";
import { firstEntryName } from "../zip/archive.ts";
import { readPt2 } from "./read.ts";

/** Before PyTorch 2.8, and since. */
const FIRST_ENTRY =
  /^serialized_(exported_program|state_dict)\.|^([^/]*\/)?(data\/(weights|constants|aotinductor)\/|models\/[^/]+\.json$)/;

export const pt2: Format = {
  extensions: [".pt2"],
  recognizes: (head) => FIRST_ENTRY.test(firstEntryName(head) ?? ""),
  read: readPt2,
};
