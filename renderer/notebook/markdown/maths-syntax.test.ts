import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import { expect, test } from "vitest";
import { MARKDOWN_PLUGINS } from "./pipeline.ts";

test.each([
  ["$5 or $6", "$5 or $6"],
  ["$5-$6, **$7** and 9 $", "$5-$6, <strong>$7</strong> and 9 $"],
  ["$5 for $x^2$.", "$5 for ‹x^2›."],
  ["$2x$ and $a\\ $", "‹2x› and ‹a\\ ›"],
  ["so $$ x $$1", "so ‹x›1"],
])("%s", (source, shown) => {
  const html = renderToStaticMarkup(createElement(Markdown, { remarkPlugins: MARKDOWN_PLUGINS }, source));
  expect(html.replace(/<code class="language-math[^>]*>(.*?)<\/code>/g, "‹$1›")).toBe(`<p>${shown}</p>`);
});
