import { Command } from "cmdk";
import GithubSlugger from "github-slugger";
import { ArrowLeft, Search, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { ManualText } from "../notebook/markdown/manual-text.tsx";
import { closeManual, goBack, noteScroll, openManual, useManual } from "../state/manual.ts";
import { Button } from "../ui/button.tsx";
import { shortcutText } from "../ui/keys.ts";
import "./manual.css";
import { CONTENTS, search, sourceOf } from "./pages.ts";

/** The table of contents, or what a search finds. */
function Contents({ current }: { readonly current: string }): ReactNode {
  const [query, setQuery] = useState("");
  const item = (address: string, label: string, detail?: string): ReactNode => (
    <Command.Item
      key={address}
      value={address}
      aria-current={address === current}
      onSelect={() => openManual(address)}
    >
      {label} {detail !== label && <div className="hint">{detail}</div>}
    </Command.Item>
  );
  return (
    <Command label="Search the manual" shouldFilter={false} vimBindings={false}>
      <div className="manual-bar">
        <Search size={14} aria-hidden />
        <Command.Input
          placeholder="Search the manual"
          maxLength={100}
          value={query}
          onValueChange={setQuery}
        />
      </div>
      <Command.List key={query} onMouseDown={(event) => event.preventDefault()}>
        <Command.Empty className="hint">Nothing matches.</Command.Empty>
        {query.trim()
          ? search(query).map(({ address, title, pageTitle }) => item(address, title, pageTitle))
          : CONTENTS.map(({ heading, pages }) => (
              <Command.Group key={pages[0].page} heading={heading}>
                {pages.map(({ page, label }) => item(page, label))}
              </Command.Group>
            ))}
      </Command.List>
    </Command>
  );
}

export default function Manual(): ReactNode {
  const { isOpen, visits } = useManual();
  const visit = visits.at(-1)!;
  const hasChosen = visits.length > 1;
  const [page, anchor] = visit.address.split("#");
  const dialog = useRef<HTMLDialogElement>(null);
  const article = useRef<HTMLDivElement>(null);
  const focusSearch = (): void => dialog.current!.querySelector("input")!.select();

  useLayoutEffect(() => {
    if (!isOpen) return dialog.current!.close();
    dialog.current!.showModal();
    focusSearch();
  }, [isOpen]);

  useLayoutEffect(() => {
    const scroller = article.current!;
    const slugger = new GithubSlugger();
    const headings = [...scroller.querySelectorAll("h1, h2, h3, h4")];
    const heading = headings.find(({ textContent }) => slugger.slug(textContent) === anchor);
    if (heading && visit.scrollTop === undefined) heading.scrollIntoView();
    else scroller.scrollTop = visit.scrollTop ?? 0;
    // Only a reader who has not yet chosen a page stays in the search box.
    if (hasChosen || !document.activeElement?.matches("input")) scroller.focus();
  }, [visit, anchor, hasChosen]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (shortcutText(event.nativeEvent) === "Ctrl+F") focusSearch();
    if (shortcutText(event.nativeEvent) === "Alt+Left") goBack();
    // The key then scrolls what has the focus.
    if (event.key === "PageDown" || event.key === "PageUp") article.current!.focus();
  };
  return (
    <dialog
      ref={dialog}
      className="manual"
      aria-label="Manual"
      closedby="any"
      onCancel={closeManual}
      onKeyDown={onKeyDown}
    >
      <Contents current={page} />
      <div>
        <div className="manual-bar">
          <Button icon={ArrowLeft} label="Back" shortcut="Alt+Left" disabled={!hasChosen} onClick={goBack} />
          <span className="spacer" />
          <Button icon={X} label="Close" shortcut="Escape" onClick={closeManual} />
        </div>
        <div
          ref={article}
          className="manual-page"
          role="document"
          tabIndex={0}
          onScroll={(event) => noteScroll(event.currentTarget.scrollTop)}
        >
          <ManualText key={page} page={page} source={sourceOf(page)} />
        </div>
      </div>
    </dialog>
  );
}
