// How the manual's Markdown is divided and addressed, for Help in the window and for `help()` in a cell.
import GithubSlugger from "github-slugger";

/** The index of the generated library reference, from docs/. Its other pages are in the same folder. */
export const LIBRARY_INDEX = "reference/library/README.md";

export interface Section {
  readonly title: string;
  /** The page and the heading's anchor as GitHub makes it: "guides/plots.md#options". */
  readonly address: string;
  /** The Markdown up to the next heading of any level. */
  readonly body: string;
}

/** A block of code is matched too, so that a comment in it is not taken for a heading. */
const CODE_OR_HEADING = /^```[^]*?^```|^#+ (.*)/gm;

export function sectionsOf(page: string, source: string): Section[] {
  const slugger = new GithubSlugger();
  const headings = [...source.matchAll(CODE_OR_HEADING)].filter(([, title]) => title);
  return headings.map(({ 0: line, 1: title, index }, place) => ({
    title: title.replaceAll("`", ""),
    address: `${page}#${slugger.slug(title)}`,
    body: source.slice(index + line.length, headings.at(place + 1)?.index).trim(),
  }));
}

/** Where a relative link on a page leads, or nothing if that is outside the manual. */
export function resolveLink(page: string, href: string): string | undefined {
  const root = "file:///docs/";
  const target = decodeURI(new URL(href, root + page).href);
  return target.startsWith(root) ? target.slice(root.length) : undefined;
}

/** The words of some Markdown, without its fences, backticks and links' targets. */
export function plainText(markdown: string): string {
  return markdown
    .replace(/^```.*\n?/gm, "")
    .replace(/\[([^[\]]*)\]\([\w./-]*(?:\.md|#)[\w#-]*\)/g, "$1")
    .replace(/^#+ |`/gm, "")
    .trim();
}
