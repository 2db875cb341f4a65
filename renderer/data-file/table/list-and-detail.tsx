import { ListTree, PanelBottom, PanelRight, PanelTopClose, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Group, Panel, Separator, usePanelRef } from "react-resizable-panels";
import { Button } from "../../ui/button.tsx";
import "./list-and-detail.css";

interface ListAndDetailProps {
  readonly list: ReactNode;
  /** What the selected row opens. Without it, the list fills the tab. */
  readonly detail:
    { readonly title: string; readonly body: ReactNode; readonly actions?: ReactNode } | undefined;
  readonly onClose: () => void;
}

function onKeyDown({ ctrlKey, metaKey, key, currentTarget }: KeyboardEvent): void {
  if ((ctrlKey || metaKey) && key === "f")
    currentTarget.querySelector<HTMLInputElement>(".member-search input")!.select();
}

export function ListAndDetail({ list, detail, onClose }: ListAndDetailProps): ReactNode {
  const listPanel = usePanelRef();
  const [isBeside, setBeside] = useState(false);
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
          {list}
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
                <Button icon={X} label="Close the inspector" onClick={onClose} />
              </header>
              {detail.body}
            </section>
          </Panel>
        </>
      )}
    </Group>
  );
}
