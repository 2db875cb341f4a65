import type { CSSProperties, ReactNode } from "react";

interface CellProps {
  readonly className?: string;
  /** The tooltip, which is otherwise the text, in case that is cut short. */
  readonly title?: string;
  /** How many columns it covers. */
  readonly span?: number;
  readonly style?: CSSProperties;
  readonly children?: ReactNode;
}

export function Cell({ className, title, span, style, children }: CellProps): ReactNode {
  return (
    <div
      role="gridcell"
      aria-colspan={span}
      className={className}
      style={span ? { gridColumn: `span ${span}` } : style}
      title={title ?? (typeof children === "string" ? children : undefined)}
    >
      {children}
    </div>
  );
}
