import DOMPurify from "dompurify";
import { type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import { request } from "../../state/bridge.ts";
import { attempt } from "../../state/store.ts";

/** Structure and text alone. Without style, class or id, nothing can leave its box or borrow the window's styles. */
const TAGS =
  `a abbr b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img kbd li mark ol p
  pre s samp small span strong sub summary sup table tbody td tfoot th thead tr u ul`.split(/\s+/);
const ATTRIBUTES = ["alt", "colspan", "href", "open", "rowspan", "src", "start", "title"];
const INLINE_PICTURE = /^data:image\/(png|jpeg|gif|webp);base64,/i;

/** The inert part of a stranger's HTML, or undefined if none of it would be seen. */
function sanitizeHtml(html: string): DocumentFragment | undefined {
  // The fragment belongs to a document that loads nothing, until it is put in the page.
  const fragment = DOMPurify.sanitize(html, {
    ALLOWED_TAGS: TAGS,
    ALLOWED_ATTR: ATTRIBUTES,
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  if (!fragment) return undefined;
  for (const image of fragment.querySelectorAll("img")) {
    if (!INLINE_PICTURE.test(image.getAttribute("src") ?? "")) image.replaceWith(image.alt);
  }
  for (const link of fragment.querySelectorAll("a")) {
    const address = link.getAttribute("href") ?? "";
    if (/^https?:\/\//i.test(address)) link.title = address;
    else link.removeAttribute("href");
  }
  return fragment.textContent.trim() !== "" || fragment.querySelector("img") ? fragment : undefined;
}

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
