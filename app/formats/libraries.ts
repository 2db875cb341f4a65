// Each library is loaded when a file first needs it, so that no start-up pays for it.
import type * as encoding from "@exodus/bytes/encoding.js";
import type * as parseXml from "@rgrove/parse-xml";
import type * as fastPng from "fast-png";
import { createRequire } from "node:module";
import type Papa from "papaparse";

interface Libraries {
  "@exodus/bytes/encoding.js": typeof encoding;
  "@rgrove/parse-xml": typeof parseXml;
  "fast-png": typeof fastPng;
  papaparse: typeof Papa;
}

export const library: <Name extends keyof Libraries>(name: Name) => Libraries[Name] = createRequire(
  import.meta.url,
);
