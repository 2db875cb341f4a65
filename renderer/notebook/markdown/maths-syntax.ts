// Jupyter takes more for a displayed formula than remark-math does: `$$` anywhere in a line, and a bare `\begin`.
import type { Nodes, Root } from "mdast";
import type { Options } from "mdast-util-from-markdown";

const FENCED_CODE = /^ *(?<fence>```|~~~)[^]*?(?:^ *\k<fence>|$(?![^]))/;
const INLINE_CODE = /`[^`\n]*`/;
const DOLLARS = /\$\$(?<body>[^]*?)\$\$/;
/** It ends at a blank line at the latest, so a `\begin` that is never closed costs one paragraph. */
const ENVIRONMENT = /^\\begin\{(?<name>[a-zA-Z]+\*?)\}(?:(?!\n\n)[^])*?\\end\{\k<name>\}/;
const CODE_OR_MATHS = new RegExp(
  [FENCED_CODE, INLINE_CODE, DOLLARS, ENVIRONMENT].map(({ source }) => source).join("|"),
  "gm",
);

/** Puts each such formula on one line, where Markdown cannot take a part for a list. Every character keeps its offset. */
export function joinMathsLines(source: string): string {
  return source.replace(CODE_OR_MATHS, (text, _fence, body?: string, name?: string) => {
    const hasOwnLines = body !== undefined && /^ *\r?\n/.test(body) && /\n[ >]*$/.test(body);
    if (hasOwnLines || (body ?? name) === undefined) return text;
    return text.replace(/(?<!\\)%.*(?=\r?\n)|\r?\n/g, (gap) => " ".repeat(gap.length));
  });
}

function asDisplayed(tex: string): Nodes["data"] {
  return {
    hName: "code",
    hProperties: { className: ["language-math"] },
    hChildren: [{ type: "text", value: tex }],
  };
}

/** A remark plugin, for text that has been through `joinMathsLines`. */
export function displayMaths(): (tree: Root, file: { toString(): string }) => void {
  return (tree, file) => {
    const source = String(file);
    const visit = (node: Nodes): void => {
      const text = source.slice(node.position?.start.offset, node.position?.end.offset);
      if (node.type === "inlineMath" && text.startsWith("$$")) node.data = asDisplayed(node.value);
      else if (node.type === "paragraph" && ENVIRONMENT.exec(text)?.[0] === text)
        node.data = asDisplayed(text);
      else if ("children" in node) node.children.forEach(visit);
    };
    visit(tree);
  };
}

type Extension = NonNullable<Options["extensions"]>[number];
type Construct = Exclude<NonNullable<Extension["text"]>[string], readonly unknown[] | undefined>;

const DOLLAR = "$".charCodeAt(0);

/** Pandoc's rule for telling maths from money: no space just inside either `$`, and no digit after the second. */
function isFormula(text: string, next: number | null): boolean {
  if (text.startsWith("$$")) return true;
  const isBeforeDigit = next !== null && next > 0 && /\d/.test(String.fromCharCode(next));
  return !isBeforeDigit && !/^\$\s|(?<!\\)\s\$$/.test(text);
}

function withRule(inner: Construct): Construct {
  return {
    ...inner,
    tokenize(effects, accept, refuse) {
      const decide: typeof accept = (next) =>
        (isFormula(this.sliceSerialize(this.events.at(-1)![1]), next) ? accept : refuse)(next);
      return inner.tokenize.call(this, effects, decide, refuse);
    },
  };
}

/** A remark plugin, which goes after remark-math. A `$` that it refuses is text, and the next may open a formula. */
export function dollarRule(this: { data(): object }): void {
  const { micromarkExtensions } = this.data() as { micromarkExtensions: Extension[] };
  for (const { text } of micromarkExtensions) {
    if (text?.[DOLLAR]) text[DOLLAR] = [text[DOLLAR]].flat().map(withRule);
  }
}
