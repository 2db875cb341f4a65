import { createContext, memo, type ReactNode, use } from "react";
import Markdown, { type Components, type Options } from "react-markdown";
import type { Cell } from "../../../app/notebook/notebook.ts";
import { type Marks, useFind } from "../../find/find-store.ts";
import { markMatches } from "../../find/mark-matches.ts";
import { CodeBlock } from "./code-block.tsx";
import { Image } from "./image.tsx";
import { Link } from "./link.tsx";
import "./markdown.css";
import { Maths } from "./maths.tsx";
import { joinMathsLines } from "./maths-syntax.ts";
import { htmlPlugins, MARKDOWN_PLUGINS } from "./pipeline.ts";

const Attachments = createContext<unknown>(undefined);

const components: Components = {
  a: Link,
  img: function Picture({ src, alt, width, height }) {
    return <Image {...{ src, alt, width, height }} attachments={use(Attachments)} />;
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

interface MarkdownViewProps {
  readonly source: string;
  readonly attachments?: unknown;
  readonly marks?: Marks;
  readonly overrides?: Components;
}

/** The text may be a stranger's: it runs nothing, fetches nothing, and only a click on a web link leaves the window. */
export const MarkdownView = memo(function MarkdownView({
  source,
  attachments,
  marks,
  overrides,
}: MarkdownViewProps): ReactNode {
  return (
    <div className="markdown">
      <Attachments value={attachments}>
        <Markdown
          remarkPlugins={MARKDOWN_PLUGINS}
          rehypePlugins={[...htmlPlugins(source), () => marks && markMatches(marks, source)]}
          remarkRehypeOptions={FOOTNOTES}
          urlTransform={keepUrl}
          components={{ ...components, ...overrides }}
        >
          {joinMathsLines(source)}
        </Markdown>
      </Attachments>
    </div>
  );
});

interface MarkdownCellProps {
  readonly notebookId: number;
  readonly cell: Cell;
  /** Only a cell near the screen is drawn again for Find. */
  readonly near: boolean;
}

export function MarkdownCell({ notebookId, cell, near }: MarkdownCellProps): ReactNode {
  const marks = useFind((find) =>
    near && find.notebookId === notebookId ? find.marks.get(cell.id) : undefined,
  );
  if (cell.source.trim() === "") return <p className="markdown hint">Empty Markdown cell</p>;
  return <MarkdownView source={cell.source} attachments={cell.rest.attachments} marks={marks} />;
}
