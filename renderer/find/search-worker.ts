import { connectTo } from "../state/worker.ts";
import { search } from "./search.ts";

const functions = { ready: (): void => {}, search };
export type SearchFunctions = typeof functions;

connectTo(self, functions);
