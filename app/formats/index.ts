// The functions that `torch` has for files.
export { load, save } from "./load.ts";
export { storedAs } from "./stored-as.ts";
export { readTable } from "./table/format.ts";
export { deserialize, serialize } from "./torch7/format.ts";
