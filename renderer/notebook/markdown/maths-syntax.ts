// Jupyter takes more for a displayed formula than remark-math does: `$$` anywhere in a line, and a bare `\begin`.
import type { Nodes, Root } from "mdast";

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
