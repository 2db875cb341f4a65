import { createContext, memo, type ReactNode, use } from "react";
import Markdown, { type Components, type Options } from "react-markdown";
import type { Cell } from "../../../app/notebook/notebook.ts";
import { useFind } from "../../find/find-store.ts";
import { markMatches } from "../../find/mark-matches.ts";
import { CodeBlock } from "./code-block.tsx";
import { Image } from "./image.tsx";
import { Link } from "./link.tsx";
import "./markdown.css";
import { Maths } from "./maths.tsx";
import { joinMathsLines } from "./maths-syntax.ts";
import { htmlPlugins, MARKDOWN_PLUGINS } from "./pipeline.ts";

interface Owner {
  readonly notebookId: number;
  readonly cell: Cell;
}

const OwnerContext = createContext<Owner | null>(null);

const components: Components = {
  a: function Anchor({ node: _node, ...props }) {
    return <Link {...props} notebookId={use(OwnerContext)!.notebookId} />;
  },
  img: function Picture({ src, alt, width, height }) {
    return <Image {...{ src, alt, width, height }} attachments={use(OwnerContext)!.cell.rest.attachments} />;
  },
  code: ({ className = "", children }) => {
    const language = /language-(\S+)/.exec(className)?.[1];
    // Text with a match of Find in it is no longer one string.
    if (!language || typeof children !== "string") return <code>{children}</code>;
    if (language === "math") return <Maths tex={children} display={!className.includes("math-inline")} />;
    return <CodeBlock language={language} text={children} />;
  },
};

/** The sanitiser has chosen the protocols, and `Link` and `Image` decide what each may do. */
const keepUrl = (url: string): string => url;

/** The sanitiser adds its own prefix to the ids of footnotes. */
const FOOTNOTES: Options["remarkRehypeOptions"] = { clobberPrefix: "" };

const Parsed = memo(function Parsed({
  marks,
  ...owner
}: Owner & { marks: Parameters<typeof markMatches>[0] | undefined }): ReactNode {
  const { source } = owner.cell;
  return (
    <OwnerContext value={owner}>
      <Markdown
        remarkPlugins={MARKDOWN_PLUGINS}
        rehypePlugins={[...htmlPlugins(source), () => marks && markMatches(marks, source)]}
        remarkRehypeOptions={FOOTNOTES}
        urlTransform={keepUrl}
        components={components}
      >
        {joinMathsLines(source)}
      </Markdown>
    </OwnerContext>
  );
});

/** The text may be a stranger's: it runs nothing, fetches nothing, and only a click on a web link leaves the window. */
export function MarkdownView({ notebookId, cell, near }: Owner & { readonly near: boolean }): ReactNode {
  const marks = useFind((find) =>
    near && find.notebookId === notebookId ? find.marks.get(cell.id) : undefined,
  );
  return (
    <div className="markdown">
      {cell.source.trim() === "" ? (
        <p className="hint">Empty Markdown cell</p>
      ) : (
        <Parsed notebookId={notebookId} cell={cell} marks={marks} />
      )}
    </div>
  );
}
