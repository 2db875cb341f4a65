// import { torch } from "kindling". Nothing is awaited, so that `require("kindling")` works too.
import { createRequire } from "node:module";
import { buildOnFirstUse } from "../../scripts/setup/first-use.js";

buildOnFirstUse();

export const { torch } = createRequire(import.meta.url)("#library");
