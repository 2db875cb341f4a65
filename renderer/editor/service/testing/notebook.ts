import { LanguageService } from "../language-service.ts";

export const service = new LanguageService();

/** Opens a notebook of these cells. The one with `‸` in it, or else the last, is asked about. */
export function open(...cells: string[]) {
  const marked = cells.findIndex((source) => source.includes("‸"));
  const index = marked < 0 ? cells.length - 1 : marked;
  const sources = cells.map((source) => source.replace("‸", ""));
  service.update(
    0,
    sources.map((_, at) => String(at)),
    new Map(sources.map((source, at) => [String(at), source])),
  );
  return { address: { notebookId: 0, cellId: String(index) }, offset: cells[index].indexOf("‸"), sources };
}

/** Each squiggle in a notebook, as the text under it and its message. */
export function squiggles(...cells: string[]): [string, string][] {
  return open(...cells).sources.flatMap((source, at) =>
    service
      .problems({ notebookId: 0, cellId: String(at) })!
      .map(({ start, end, message }) => [source.slice(start, end), message] as [string, string]),
  );
}
