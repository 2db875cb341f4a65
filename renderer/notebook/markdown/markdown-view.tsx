import { ImageOff } from "lucide-react";
import { editor } from "monaco-editor/editor.js";
import "monaco-editor/languages/definitions/python/register.js";
import {
  type ComponentProps,
  createContext,
  memo,
  type ReactNode,
  use,
  useLayoutEffect,
  useRef,
} from "react";
import Markdown, { type Components, type Options } from "react-markdown";
import { type Cell, objectOrEmpty } from "../../../app/notebook/notebook.ts";
import { type CellMatches, useFind } from "../../find/find-store.ts";
import { markMatches } from "../../find/mark-matches.ts";
import { attempt } from "../../state/store.ts";
import { useLatest } from "../../ui/use-latest.ts";
import { decodeAddress, Link } from "./link.tsx";
import "./markdown.css";
import { joinMathsLines } from "./maths-syntax.ts";
import { htmlPlugins, MARKDOWN_PLUGINS } from "./pipeline.ts";

const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp|svg\+xml)$/;

/** The address of an image that the notebook itself holds. An SVG in an `img` can neither run script nor fetch. */
function embedded(src: string, attachments: unknown): string | undefined {
  if (src.startsWith("data:image/")) return src;
  if (!src.startsWith("attachment:")) return undefined;
  const forms = objectOrEmpty(objectOrEmpty(attachments)[decodeAddress(src.slice("attachment:".length))]);
  const type = Object.keys(forms).find((name) => IMAGE_TYPE.test(name));
  if (!type) return undefined;
  const data = [forms[type]].flat().join("");
  return data.includes("<")
    ? `data:${type},${encodeURIComponent(data.replace(/\p{Surrogate}/gu, ""))}`
    : `data:${type};base64,${data}`;
}

function MarkdownImage({
  attachments,
  src = "",
  ...props
}: ComponentProps<"img"> & { attachments: unknown }): ReactNode {
  const address = embedded(src, attachments);
  if (address) return <img {...props} src={address} />;
  return (
    <span className="markdown-image" title="Kindling shows only the images that are inside the notebook">
      <ImageOff size={13} aria-hidden />
      {props.alt || "image"}
    </span>
  );
}

let typesetter: typeof import("./typeset.ts") | undefined;

/** Shows the TeX until KaTeX has loaded, which it does on first use. */
function Maths({ tex, display }: { readonly tex: string; readonly display: boolean }): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const host = element.current!;
    if (typesetter) return typesetter.typeset(host, tex, display);
    host.textContent = tex;
    attempt(import("./typeset.ts").then((loaded) => (typesetter = loaded).typeset(host, tex, display)));
  }, [tex, display]);
  return <span ref={element} className={display ? "maths displayed" : "maths"} />;
}

const LANGUAGES = new Map([
  ...["python", "py"].map((name) => [name, "python"] as const),
  ...["typescript", "ts", "javascript", "js", "json"].map((name) => [name, "typescript"] as const),
]);

/** Monaco escapes the text, and writes spaces that would not paste as code. */
async function colour(text: string, language: string | undefined): Promise<string | undefined> {
  if (!language) return undefined;
  return (await editor.colorize(text.trimEnd(), language, { tabSize: 2 })).replaceAll("\u00a0", " ");
}

function CodeBlock({ text, language }: { readonly text: string; readonly language: string }): ReactNode {
  const { value: html } = useLatest(`${language} ${text}`, () =>
    colour(text, LANGUAGES.get(language.toLowerCase())),
  );
  return html ? <code dangerouslySetInnerHTML={{ __html: html }} /> : <code>{text}</code>;
}

const Attachments = createContext<unknown>(undefined);

const components: Components = {
  a: Link,
  img: function Picture({ src, alt, width, height }) {
    return <MarkdownImage {...{ src, alt, width, height }} attachments={use(Attachments)} />;
  },
  code: ({ className = "", children }) => {
    const language = /language-(\S+)/.exec(className)?.[1];
    // Text with a match of Find in it is no longer one string.
    if (!language || typeof children !== "string") return <code>{children}</code>;
    if (language === "math") return <Maths tex={children} display={!className.includes("math-inline")} />;
    return <CodeBlock language={language} text={children} />;
  },
};

/** The sanitiser has chosen the protocols, and `Link` and `MarkdownImage` decide what each may do. */
const keepUrl = (url: string): string => url;

/** The sanitiser adds its own prefix to the ids of footnotes. */
const FOOTNOTES: Options["remarkRehypeOptions"] = { clobberPrefix: "" };

interface MarkdownViewProps {
  readonly source: string;
  readonly attachments?: unknown;
  readonly marks?: CellMatches;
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
