import SearchWorker from "./search-worker.ts?worker";
import type { SearchRequest, SearchResult } from "./search.ts";

const TIME_LIMIT_MILLISECONDS = 2000;

let worker: Worker | undefined;

function ask(request: SearchRequest): Promise<SearchResult> {
  const asked = (worker ??= new SearchWorker());
  return new Promise((resolve) => {
    let timer: number | undefined;
    const giveUp = (problem: string): void => {
      asked.terminate();
      worker = undefined;
      resolve({ matches: [], problem });
    };
    // The worker first says that it has begun, so that its start-up does not count.
    asked.onmessage = ({ data }: MessageEvent<SearchResult | null>) => {
      clearTimeout(timer);
      if (data) resolve(data);
      else timer = setTimeout(giveUp, TIME_LIMIT_MILLISECONDS, "This pattern takes too long to match");
    };
    asked.onerror = () => giveUp("The search could not start");
    asked.postMessage(request);
  });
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
