import type { Options } from "react-markdown";
import rehypeRaw from "rehype-raw";
import rehypeSanitize, { defaultSchema, type Options as Schema } from "rehype-sanitize";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import { displayMaths, dollarRule } from "./maths-syntax.ts";

type Plugins = NonNullable<Options["rehypePlugins"]>;

/** GitHub's rules, with what Jupyter's users add. No `style`, with which a cell could cover the window. */
const SCHEMA: Schema = {
  ...defaultSchema,
  tagNames: [
    ...defaultSchema.tagNames!.filter((name) => name !== "picture" && name !== "source"),
    ...["abbr", "caption", "center", "figcaption", "figure", "font", "mark", "small", "u"],
  ],
  attributes: {
    ...defaultSchema.attributes,
    code: [["className", /^language-./, "math-inline"]],
    div: [["className", /^alert(-\w+)?$/]],
  },
  protocols: { ...defaultSchema.protocols, src: ["attachment", "data"] },
  strip: ["script", "style"],
};

export const MARKDOWN_PLUGINS: Plugins = [remarkGfm, remarkMath, dollarRule, displayMaths];

/** Parsing HTML takes as long again, and most cells have none. */
export function htmlPlugins(source: string): Plugins {
  return [...(source.includes("<") ? [rehypeRaw] : []), [rehypeSanitize, SCHEMA]];
}
