import { torch } from "../../library/torch.ts";
import { Loader } from "../runtime/loading/loader.ts";
import { Source } from "../runtime/loading/source.ts";

globalThis.torch = torch;

/** Gives a function that runs cells on this thread, in one scope, and returns each one's last value. */
export function cells(directory = process.cwd()) {
  const loader = new Loader({ stoppable: true });
  let count = 0;
  return async (text) => (await loader.runCell(Source.ofCell("cell", ++count, text), directory))?.[0];
}

export const evaluate = (text) => cells()(text);
