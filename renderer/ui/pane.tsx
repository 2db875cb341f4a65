import type { ReactNode } from "react";

interface PaneProps {
  readonly title: string;
  readonly detail?: string;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** A titled region at the side of the window. */
export function Pane({ title, detail, actions, children }: PaneProps): ReactNode {
  return (
    <section className="pane" aria-label={title}>
      <header className="pane-header">
        <h2>{title}</h2>
        <span className="pane-detail">{detail}</span>
        {actions}
      </header>
      <div className="pane-body">{children}</div>
    </section>
  );
}
