import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toString } from "mdast-util-to-string";
import type { Cell } from "../../../app/notebook/notebook.ts";
import { joinMathsLines } from "./maths-syntax.ts";

export interface Heading {
  readonly level: number;
  readonly text: string;
}

const NONE: readonly Heading[] = [];
const known = new WeakMap<Cell, readonly Heading[]>();

function collect(node: Nodes): Heading[] {
  if (node.type === "heading")
    return [{ level: node.depth, text: toString(node, { includeHtml: false }).trim() }];
  if (node.type !== "html") return "children" in node ? node.children.flatMap(collect) : [];
  return [...node.value.matchAll(/<h([1-6])\b[^<>]*>(.{0,500}?)<\/h\1>/gis)].map(([, level, inner]) => ({
    level: Number(level),
    text: inner.replace(/<[^<>]*>/g, "").trim(),
  }));
}

/** Parsing is slow, and what follows the last line that could be a heading has no bearing on those before. */
function parse(source: string): readonly Heading[] {
  const last = [...source.matchAll(/^[ >]*(#|=+\s*$|-+\s*$).*|<\/h[1-6]>/gim)].at(-1);
  return last ? collect(fromMarkdown(joinMathsLines(source).slice(0, last.index + last[0].length))) : NONE;
}

export function headingsOf(cell: Cell): readonly Heading[] {
  if (cell.type !== "markdown") return NONE;
  if (!known.has(cell)) known.set(cell, parse(cell.source));
  return known.get(cell)!;
}
