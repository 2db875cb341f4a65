import { search, type SearchRequest } from "./search.ts";

addEventListener("message", ({ data }: MessageEvent<SearchRequest>) => {
  postMessage(null);
  postMessage(search(data));
});
