import { type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import { request } from "../../state/bridge.ts";
import { attempt } from "../../state/store.ts";
import { sanitizeHtml } from "./sanitize-html.ts";

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]");
  if (!link) return;
  event.preventDefault();
  attempt(request("link/open", { url: link.href }));
}

interface HtmlOutputProps {
  readonly html: string;
  readonly fallback: ReactNode;
}

/** The default export, so that the sanitiser is loaded only for a notebook that needs it. */
export default function HtmlOutput({ html, fallback }: HtmlOutputProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const fragment = useMemo(() => sanitizeHtml(html), [html]);
  useLayoutEffect(() => {
    if (fragment) element.current!.replaceChildren(fragment.cloneNode(true));
  }, [fragment]);
  if (!fragment) return fallback;
  return (
    <div ref={element} className="output-text output-rich output-html" tabIndex={0} onClick={followLink} />
  );
}
