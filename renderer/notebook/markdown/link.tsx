import { slug } from "github-slugger";
import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { request } from "../../state/bridge.ts";
import { jumpToCell } from "../../state/selection-actions.ts";
import { activeTab, attempt, showProblem } from "../../state/store.ts";
import { headingsOf } from "./headings.ts";

export function decodeAddress(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Goes to an element with this id, such as a footnote, or to a heading as Jupyter or GitHub would spell it. */
function followAnchor(link: Element, name: string): void {
  const id = CSS.escape(`user-content-${name}`);
  const nearby = link.closest(".markdown")!.querySelector(`#${id}, [name=${id}]`);
  if (nearby) return nearby.scrollIntoView({ block: "center" });
  const { file, notebook } = activeTab()!;
  // From the sources, since a cell far from the screen has not been rendered.
  for (const cell of notebook.cells) {
    const heading = headingsOf(cell).findIndex(({ text }) => slug(text) === slug(name));
    const named =
      cell.type === "markdown" &&
      [...cell.source.matchAll(/\s(?:id|name)=["']?([^"'>]+)/g)].some(([, value]) => value === name);
    if (heading >= 0 || named) return jumpToCell(file.notebookId, cell.id, Math.max(0, heading));
  }
  showProblem(`This notebook has no heading or anchor “${name}”.`);
}

export function Link(props: ComponentProps<"a"> & { name?: string }): ReactNode {
  const { href = "", children, id = props.name } = props;
  if (!/^(https?:\/\/|#.)/i.test(href)) return <span id={id}>{children}</span>;
  const follow = (event: MouseEvent<HTMLAnchorElement>): void => {
    event.preventDefault();
    if (href.startsWith("#")) followAnchor(event.currentTarget, decodeAddress(href.slice(1)));
    else attempt(request("link/open", { url: event.currentTarget.href }));
  };
  return (
    <a id={id} href={href} title={href} draggable={false} onClick={follow}>
      {children}
    </a>
  );
}
