// Find runs in a worker, which is ended if a pattern runs away.
import { PageWorker } from "../state/worker.ts";
import type { SearchFunctions } from "./search-worker.ts";
import SearchWorker from "./search-worker.ts?worker";
import type { SearchRequest, SearchResult } from "./search.ts";

const TIME_LIMIT_MILLISECONDS = 2000;

const worker = new PageWorker<SearchFunctions>(() => new SearchWorker());

async function ask(request: SearchRequest): Promise<SearchResult> {
  let timer: number | undefined;
  try {
    // The worker's start does not count toward the limit.
    await worker.call("ready");
    timer = setTimeout(() => worker.end("This pattern takes too long to match"), TIME_LIMIT_MILLISECONDS);
    return await worker.call("search", request);
  } catch (error) {
    return { matches: [], problem: (error as Error).message };
  } finally {
    clearTimeout(timer);
  }
}

let last: Promise<unknown> = Promise.resolve();

/** Searches one at a time. One that is no longer wanted when its turn comes, or when it ends, gives nothing. */
export function searchInTurn(request: SearchRequest, signal: AbortSignal): Promise<SearchResult | undefined> {
  const result = last
    .then(() => (signal.aborted ? undefined : ask(request)))
    .then((found) => (signal.aborted ? undefined : found));
  last = result;
  return result;
}
