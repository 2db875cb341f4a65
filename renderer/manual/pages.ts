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
  const rows = [...body.matchAll(/^\| \[(.+?)\]\((.+?)\) \|(.*)/gm)];
  const pages = rows.map(([, label, page, covers]) => ({ label, page, covers }));
  return place === 0
    ? { pages: [{ label: title, page: "README.md", covers: "" }] }
    : { heading: title, pages };
});

export type Result = Section & { readonly pageTitle: string };
/** A page's first section also has what the contents say of that page. */
type Entry = Result & { readonly covers?: string };

/** A word, or an operator of the cell language. */
const TERM = /[\p{L}\p{N}_]+|\.\*|\*\*|[<>=!]=|<<|>>|[@*%&^~]/gu;
const OPERATORS = "reference/language.md#operators";
const COMMANDS = "reference/command-line.md";
const FORMATS = "reference/formats/";
const SWITCH = /--\p{L}+/gu;
/** The words of a question that say nothing of its subject. */
const FILLER = new Set("a an are can do does how i in is it my of on the to what why with".split(" "));
/** A shorter word that is one letter off is usually another word. */
const SHORTEST_FUZZY = 7;

/** `--json` is found as itself, and as a word. */
const termsOf = (text: string): string[] => [TERM, SWITCH].flatMap((kind) => text.match(kind) ?? []);

function queryTermsOf(query: string): string[] {
  const terms = termsOf(query.replace(/(?<=colou?r) (?=map)/i, ""));
  const telling = terms.filter((term) => !FILLER.has(term.toLowerCase()));
  return telling.length > 0 ? telling : terms;
}

function boostOf(address: string, term: string): number {
  // Many formulas use an operator, but only one section explains it. So with a switch, and one page.
  if (address === OPERATORS && !/[\p{L}\p{N}]/u.test(term)) return 10;
  if (address.startsWith(COMMANDS) && term.startsWith("--")) return 10;
  // A format's page names its fields, which are seldom what is sought.
  return address.startsWith(FORMATS) ? 0.5 : 1;
}

let index: MiniSearch<Entry> | undefined;

function makeIndex(): MiniSearch<Entry> {
  const made = new MiniSearch<Entry>({
    idField: "address",
    fields: ["title", "pageTitle", "covers", "body"],
    storeFields: ["address", "title", "pageTitle"],
    tokenize: termsOf,
    // So that Python's masked_fill finds maskedFill, and color finds colour.
    processTerm: (term) => term.replaceAll("_", "").toLowerCase().replace("colour", "color"),
    searchOptions: {
      tokenize: queryTermsOf,
      prefix: true,
      fuzzy: (term) => term.length >= SHORTEST_FUZZY && 1,
      boost: { title: 4, pageTitle: 2, covers: 2 },
      boostDocument: boostOf,
    },
  });
  const listed = CONTENTS.flatMap(({ pages }) => pages);
  // An index page only repeats the names of the others.
  for (const [path, source] of Object.entries(sources).filter(([path]) => !path.endsWith("README.md"))) {
    const page = path.slice("./".length);
    const sections = sectionsOf(page, source);
    made.addAll(
      sections.map((each, place) => ({
        ...each,
        // The stars of bold text are no operators.
        body: plainText(each.body.replace(/\*\*(\S.*?)\*\*/g, "$1")),
        pageTitle: sections[0].title,
        covers: place === 0 ? listed.find((each) => each.page === page)?.covers : undefined,
      })),
    );
  }
  return made;
}

/** The sections that hold every word of the query, or else any of them, the best first. */
export function search(query: string): Omit<Result, "body">[] {
  index ??= makeIndex();
  const withAll = index.search(query, { combineWith: "AND" });
  const found = withAll.length > 0 ? withAll : index.search(query, { combineWith: "OR" });
  return found.slice(0, MOST_RESULTS) as unknown as Result[];
}
