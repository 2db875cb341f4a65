import { ImageOff } from "lucide-react";
import { memo, type MouseEvent, type ReactNode } from "react";
import Markdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { request } from "../shell/bridge.ts";
import { attempt } from "../shell/store.ts";
import "./markdown.css";

function openInBrowser(event: MouseEvent<HTMLAnchorElement>): void {
  event.preventDefault();
  attempt(request("link/open", { url: event.currentTarget.href }));
}

/** The text may be a stranger's: it fetches nothing, and only a click on a web link leaves the window. */
const components: Components = {
  a: ({ href = "", children }) =>
    /^https?:\/\//i.test(href) ? (
      <a href={href} title={href} onClick={openInBrowser}>
        {children}
      </a>
    ) : (
      children
    ),
  img: ({ alt }) => (
    <span className="markdown-image" title="Kindling does not load images in Markdown">
      <ImageOff size={13} aria-hidden />
      {alt || "image"}
    </span>
  ),
};

/** Builds elements from the syntax tree, so raw HTML is shown as the text that it is. */
export const MarkdownView = memo(function MarkdownView({ source }: { readonly source: string }): ReactNode {
  return (
    <div className="markdown">
      {source.trim() === "" ? (
        <p className="hint">Empty Markdown cell</p>
      ) : (
        <Markdown remarkPlugins={[remarkGfm]} components={components}>
          {source}
        </Markdown>
      )}
    </div>
  );
});
