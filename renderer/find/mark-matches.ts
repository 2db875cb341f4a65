import type { Element, ElementContent, Root, Text } from "hast";
import type { CellMatches } from "./find-store.ts";

/** A rehype transform that wraps what is shown of each match in the source. One in an address or a formula is not shown. */
export function markMatches({ matches, current }: CellMatches, source: string): (tree: Root) => void {
  const markText = (node: Text, position: Text["position"]): ElementContent[] => {
    const [from = 0, to = 0] = [position?.start.offset, position?.end.offset];
    const pieces: ElementContent[] = [];
    let done = 0;
    for (const match of matches) {
      if (match.start < from || match.end > to || match.start === match.end) continue;
      const value = source.slice(match.start, match.end);
      // Escapes, indents and backticks make the shown text shorter than its source, by this much at most.
      const earliest = match.start - from - (to - from - node.value.length);
      const start = node.value.indexOf(value, Math.max(done, earliest));
      if (start < 0) continue;
      const className = match === current ? ["find-match", "current"] : ["find-match"];
      pieces.push(
        { type: "text", value: node.value.slice(done, start) },
        { type: "element", tagName: "mark", properties: { className }, children: [{ type: "text", value }] },
      );
      done = start + value.length;
    }
    return [...pieces, { type: "text", value: node.value.slice(done) }];
  };
  const visit = (parent: Root | Element): void => {
    if (parent.type === "element" && String(parent.properties.className).includes("language-math")) return;
    parent.children = (parent.children as ElementContent[]).flatMap((child) => {
      if (child.type === "element") visit(child);
      return child.type === "text"
        ? markText(child, child.position ?? (parent.children.length === 1 ? parent.position : undefined))
        : child;
    });
  };
  return visit;
}
