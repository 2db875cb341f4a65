import { ListTree, PanelBottom, PanelRight, PanelTopClose, Search, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, use, useDeferredValue, useState } from "react";
import { Group, Panel, Separator, usePanelRef } from "react-resizable-panels";
import { Button } from "../../ui/button.tsx";
import { CrowdedContext } from "./crowded.ts";
import "./list-and-detail.css";

interface SearchBoxProps {
  readonly query: string;
  readonly onSearch: (query: string) => void;
}

/** Down and Enter move the focus to the table of the `.member-list` around it. */
function SearchBox({ query, onSearch }: SearchBoxProps): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    event.currentTarget.closest(".member-list")!.querySelector<HTMLElement>(".row-table, .map-grid")!.focus();
  };
  return (
    <label className="member-search">
      <Search size={13} aria-hidden />
      <input
        type="search"
        aria-label="Search names"
        placeholder="Search names"
        title="Names with all these words. * is any characters, and ? any one"
        value={query}
        onChange={(event) => onSearch(event.target.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}

interface ListState extends SearchBoxProps {
  /** Follows `query` as fast as the rows can. */
  readonly deferredQuery: string;
  readonly inspectedId: string | undefined;
  readonly inspect: (id: string | undefined) => void;
}

/** What is searched for, and which row is open. */
export function useListState(): ListState {
  const [query, onSearch] = useState("");
  const [inspectedId, inspect] = useState<string>();
  return { query, onSearch, deferredQuery: useDeferredValue(query), inspectedId, inspect };
}

interface ListAndDetailProps {
  readonly list: ListState;
  /** Beside the search box. */
  readonly tools: ReactNode;
  /** The table. */
  readonly children: ReactNode;
  /** What the selected row opens. Without it, the list fills the tab. */
  readonly detail:
    { readonly title: string; readonly body: ReactNode; readonly actions?: ReactNode } | undefined;
}

function onKeyDown({ ctrlKey, metaKey, key, currentTarget }: KeyboardEvent): void {
  if ((ctrlKey || metaKey) && key === "f")
    currentTarget.querySelector<HTMLInputElement>(".member-search input")!.select();
}

export function ListAndDetail({ list, tools, children, detail }: ListAndDetailProps): ReactNode {
  const listPanel = usePanelRef();
  const isCrowded = use(CrowdedContext);
  const [isBeside = isCrowded, setBeside] = useState<boolean>();
  const [isFilled, setFilled] = useState(false);
  return (
    <Group
      orientation={isBeside ? "horizontal" : "vertical"}
      className="list-and-detail"
      onKeyDown={onKeyDown}
    >
      <Panel
        id="list"
        panelRef={listPanel}
        collapsible={detail !== undefined}
        minSize={110}
        onResize={({ asPercentage }) => setFilled(asPercentage === 0)}
      >
        <div className="member-list" inert={isFilled}>
          <div className="list-bar">
            <SearchBox {...list} />
            {tools}
          </div>
          {children}
        </div>
      </Panel>
      {detail && (
        <>
          <Separator className="splitter" aria-label="Resize the list" />
          <Panel id="detail" defaultSize="62%" minSize={200}>
            <section className="member-detail" aria-label="Inspector">
              <header className="list-bar">
                <code title={detail.title}>{detail.title}</code>
                <span className="spacer" />
                {detail.actions}
                <Button
                  icon={isBeside ? PanelBottom : PanelRight}
                  label={isBeside ? "Show below the list" : "Show beside the list"}
                  disabled={isFilled}
                  onClick={() => setBeside(!isBeside)}
                />
                <Button
                  icon={isFilled ? ListTree : PanelTopClose}
                  label={isFilled ? "Show the list" : "Fill the tab"}
                  onClick={() => (isFilled ? listPanel.current!.expand() : listPanel.current!.collapse())}
                />
                <Button icon={X} label="Close the inspector" onClick={() => list.inspect(undefined)} />
              </header>
              {detail.body}
            </section>
          </Panel>
        </>
      )}
    </Group>
  );
}
