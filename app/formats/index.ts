// The functions that `torch` has for files.
export { load, save } from "./load.ts";
