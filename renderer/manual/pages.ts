import MiniSearch from "minisearch";
import { plainText, type Section, sectionsOf } from "../../app/protocol/manual.ts";

const MOST_RESULTS = 40;

const sources = import.meta.glob<string>("./**/*.md", {
  base: "../../docs",
  eager: true,
  query: "?raw",
  import: "default",
});

export const sourceOf = (page: string): string => sources[`./${page}`];

/** The first page's headings, each with the pages that it links to. Its own title leads back to it. */
export const CONTENTS = sectionsOf("README.md", sourceOf("README.md")).map(({ title, body }, place) => {
  const links = [...body.matchAll(/^\| \[(.+?)\]\((.+?)\)/gm)].map(([, label, page]) => ({ label, page }));
  return place === 0 ? { pages: [{ label: title, page: "README.md" }] } : { heading: title, pages: links };
});

export type Result = Section & { readonly pageTitle: string };

let index: MiniSearch<Result> | undefined;

function makeIndex(): MiniSearch<Result> {
  const made = new MiniSearch<Result>({
    idField: "address",
    fields: ["title", "pageTitle", "body"],
    storeFields: ["address", "title", "pageTitle"],
    tokenize: (text) => text.match(/[\p{L}\p{N}_]+/gu) ?? [],
    // So that Python's masked_fill finds maskedFill.
    processTerm: (term) => term.replaceAll("_", "").toLowerCase(),
    searchOptions: { combineWith: "AND", prefix: true, fuzzy: 0.1, boost: { title: 4, pageTitle: 2 } },
  });
  // An index page only repeats the names of the others.
  for (const [path, source] of Object.entries(sources).filter(([path]) => !path.endsWith("README.md"))) {
    const sections = sectionsOf(path.slice("./".length), source);
    made.addAll(
      sections.map((each) => ({ ...each, body: plainText(each.body), pageTitle: sections[0].title })),
    );
  }
  return made;
}

/** The sections that hold every word of the query, the best first. */
export function search(query: string): Omit<Result, "body">[] {
  index ??= makeIndex();
  return index.search(query).slice(0, MOST_RESULTS) as unknown as Result[];
}
