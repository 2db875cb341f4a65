// The files that the scripts in this folder write.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

export const fixture = (name) => gunzipSync(readFileSync(new URL(`${name}.gz`, import.meta.url)));
