import { Copy } from "lucide-react";
import { createContext, type ReactNode, use, useRef } from "react";
import type { Components } from "react-markdown";
import { resolveLink } from "../../../app/protocol/manual.ts";
import { request } from "../../state/bridge.ts";
import { openManual } from "../../state/manual.ts";
import { attempt } from "../../state/store.ts";
import { Button } from "../../ui/button.tsx";
import { Link } from "./link.tsx";
import "./manual-text.css";
import { MarkdownView } from "./markdown-view.tsx";

const PICTURES = import.meta.glob<string>("./images/*", {
  base: "../../../docs",
  eager: true,
  import: "default",
});

const Page = createContext("");

const components: Components = {
  a: function PageLink({ href = "", children }) {
    const address = resolveLink(use(Page), href);
    if (!address) return <Link href={href}>{children}</Link>;
    return (
      <a
        href={href}
        draggable={false}
        onClick={(event) => {
          event.preventDefault();
          openManual(address);
        }}
      >
        {children}
      </a>
    );
  },
  img: function Picture({ src = "", alt }) {
    return <img src={PICTURES[`./${resolveLink(use(Page), src)}`]} alt={alt} draggable={false} />;
  },
  pre: function Example({ children }) {
    const code = useRef<HTMLPreElement>(null);
    const copy = (): void => attempt(request("clipboard/write", { text: code.current!.innerText.trimEnd() }));
    return (
      <div className="manual-example">
        <pre ref={code}>{children}</pre>
        <Button icon={Copy} label="Copy the code" onClick={copy} />
      </div>
    );
  },
};

/** Markdown from the manual, whose links and pictures are relative to `page`. */
export function ManualText({ page, source }: { readonly page: string; readonly source: string }): ReactNode {
  return (
    <Page value={page}>
      <MarkdownView source={source} overrides={components} />
    </Page>
  );
}
