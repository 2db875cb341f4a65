import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type CSSProperties,
  type HTMLAttributes,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useEffectEvent,
  useId,
  useMemo,
  useRef,
  useState,
} from "react";
import { clamp } from "./clamp.ts";
import "./tree.css";

/** A tree is given as the list of its visible rows, from top to bottom. */
export interface TreeRow {
  readonly id: string;
  /** 0, or undefined, at the top level. */
  readonly depth?: number;
  /** Undefined for a row that holds no others. */
  readonly isExpanded?: boolean;
}

export interface TreeProps<Row extends TreeRow> {
  /** In a "treegrid" or a flat "grid", a row holds cells, and the cursor is the selection, which starts empty. */
  readonly role?: "tree" | "treegrid" | "grid";
  readonly label: string;
  readonly className: string;
  readonly style?: CSSProperties;
  readonly rows: readonly Row[];
  /** A button in the row with `data-key`, such as "g", is pressed by that key while the cursor is on the row. */
  readonly children: (row: Row) => ReactNode;
  readonly attributesOf?: (row: Row) => HTMLAttributes<HTMLElement>;
  /** With this, only the rows on screen are mounted. */
  readonly heightOf?: (row: Row) => number;
  /** Stays above the rows of a grid. */
  readonly header?: { readonly cells: ReactNode; readonly height: number };
  /** With this, typing goes to the row whose name starts with those letters. */
  readonly nameOf?: (row: Row) => string | undefined;
  /** The row that the cursor starts on. */
  readonly firstId?: string;
  /** Each new object puts the cursor on that row, and brings it into view. */
  readonly sought?: { readonly id: string };
  /** The tree scrolls to its top whenever this changes. */
  readonly orderKey?: string;
  /** A click, Enter or Space, or an arrow that expands or collapses. */
  readonly onActivate?: (row: Row, event: KeyboardEvent | MouseEvent) => void;
  readonly onMove?: (row: Row) => void;
  readonly onVisible?: (ids: readonly string[]) => void;
}

/** Letters typed within this time spell one name. */
const TYPING_MILLISECONDS = 700;
/** For paging through rows whose height is not given. */
const USUAL_ROW_PIXELS = 20;

/** What a key does at a row: go to the row with an index, which may be out of range, or activate this one. */
export function keyOutcome(
  key: string,
  rows: readonly TreeRow[],
  index: number,
  page: number,
): number | "activate" | undefined {
  const { depth = 0, isExpanded } = rows[Math.max(index, 0)];
  const parent = (): number => rows.findLastIndex((row, above) => above < index && (row.depth ?? 0) < depth);
  if (key === "ArrowLeft") return isExpanded ? "activate" : depth > 0 ? parent() : index;
  if (key === "ArrowRight") return isExpanded === false ? "activate" : index + (isExpanded ? 1 : 0);
  if (key === "Enter" || key === " ") return "activate";
  return {
    ArrowDown: index + 1,
    ArrowUp: index - 1,
    PageDown: index + page,
    PageUp: index - page,
    Home: 0,
    End: rows.length - 1,
  }[key];
}

/**
 * The ARIA tree and treegrid patterns. The focus stays on the tree, and `aria-activedescendant` names the cursor's
 * row, since a row may be unmounted at any time.
 */
export function Tree<Row extends TreeRow>(props: TreeProps<Row>): ReactNode {
  const { role = "tree", rows, heightOf, header, nameOf, orderKey, onActivate, onVisible } = props;
  const isGrid = role !== "tree";
  const element = useRef<HTMLDivElement>(null);
  const typed = useRef({ text: "", time: -Infinity });
  const prefix = useId();
  const [cursor, setCursor] = useState({ id: props.firstId, index: 0 });
  const found = useMemo(() => rows.findIndex(({ id }) => id === cursor.id), [rows, cursor.id]);
  // When a tree's row goes, the cursor passes to the row that takes its place.
  const current = found >= 0 || isGrid ? found : Math.min(cursor.index, rows.length - 1);
  const rowElement = (index: number): HTMLElement | null => document.getElementById(prefix + index);

  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoised by a compiler
  const list = useVirtualizer({
    enabled: heightOf !== undefined,
    count: heightOf ? rows.length : 0,
    getScrollElement: () => element.current,
    estimateSize: (index) => heightOf!(rows[index]),
    // The heights are taken again only when this function is a new one.
    getItemKey: useCallback((index: number) => rows[index].id, [rows]),
    overscan: isGrid ? 6 : 1,
    paddingStart: header?.height,
    scrollPaddingStart: header?.height,
  });
  const items = list.getVirtualItems();
  useEffect(() => onVisible?.(items.map(({ index }) => rows[index].id)), [items, rows, onVisible]);
  useEffect(() => void (orderKey && element.current!.scrollTo({ top: 0 })), [orderKey]);

  const reveal = (index: number): void =>
    heightOf ? list.scrollToIndex(index) : rowElement(index)?.scrollIntoView({ block: "nearest" });
  // A panel that a row opens may take the space where that row was.
  const onResize = useEffectEvent(
    () => current >= 0 && element.current!.matches(":focus") && reveal(current),
  );
  useEffect(() => void onResize(), [list.scrollRect?.height]);

  const onSought = useEffectEvent(() => {
    const index = rows.findIndex(({ id }) => id === props.sought?.id);
    if (index < 0) return;
    setCursor({ id: rows[index].id, index });
    if (heightOf) list.scrollToIndex(index, { align: "center" });
    else reveal(index);
  });
  useEffect(() => onSought(), [props.sought]);

  const moveTo = (index: number): void => {
    setCursor({ id: rows[index].id, index });
    props.onMove?.(rows[index]);
  };
  const findTyped = ({ key, timeStamp }: KeyboardEvent): number | undefined => {
    if (!nameOf || key.length > 1) return undefined;
    const text =
      (timeStamp - typed.current.time < TYPING_MILLISECONDS ? typed.current.text : "") + key.toLowerCase();
    typed.current = { text, time: timeStamp };
    const matches = rows.flatMap((row, index) => (nameOf(row)?.toLowerCase().startsWith(text) ? index : []));
    return matches.find((index) => index >= current + Number(text.length === 1)) ?? matches.at(0) ?? current;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, altKey, ctrlKey, metaKey } = event;
    const isModified = altKey || ((ctrlKey || metaKey) && key !== "Home" && key !== "End");
    if (isModified || rows.length === 0 || (event.target as Element).closest(".tree-header")) return;
    const button = rowElement(current)?.querySelector<HTMLElement>(
      `[data-key="${CSS.escape(key.toLowerCase())}"]`,
    );
    const pixels = element.current!.clientHeight - (header?.height ?? 0);
    const page = Math.max(1, Math.floor(pixels / (heightOf?.(rows[0]) ?? USUAL_ROW_PIXELS)) - 1);
    const outcome = button ?? keyOutcome(key, rows, current, page) ?? findTyped(event);
    if (outcome === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (typeof outcome === "object") return outcome.click();
    const index = clamp(outcome === "activate" ? current : outcome, 0, rows.length - 1);
    moveTo(index);
    reveal(index);
    if (outcome === "activate") onActivate?.(rows[index], event);
  };

  const renderRow = (index: number, place?: CSSProperties): ReactNode => {
    const row = rows[index];
    const { className = "", ...attributes } = props.attributesOf?.(row) ?? {};
    return (
      <div
        key={row.id}
        id={prefix + index}
        role={isGrid ? "row" : "treeitem"}
        aria-level={role === "grid" ? undefined : (row.depth ?? 0) + 1}
        aria-expanded={row.isExpanded}
        {...(isGrid && { "aria-rowindex": index + (header ? 2 : 1), "aria-selected": index === current })}
        {...attributes}
        className={`${className} ${index === current ? "cursor" : ""}`}
        style={{ ...place, "--depth": row.depth } as CSSProperties}
        // While capturing, so that a click on a button in the row moves the cursor too.
        onClickCapture={() => moveTo(index)}
        onClick={(event) => onActivate?.(row, event)}
      >
        {props.children(row)}
      </div>
    );
  };

  const isMounted = heightOf ? items.some(({ index }) => index === current) : current >= 0;
  return (
    <div
      ref={element}
      role={role}
      aria-label={props.label}
      aria-rowcount={isGrid ? rows.length + (header ? 1 : 0) : undefined}
      aria-activedescendant={isMounted ? prefix + current : undefined}
      tabIndex={0}
      className={`tree ${props.className}`}
      style={props.style}
      onKeyDown={onKeyDown}
    >
      <div role={isGrid ? "rowgroup" : "none"} style={heightOf && { height: list.getTotalSize() }}>
        {header && (
          <div role="row" aria-rowindex={1} className="tree-header" style={{ height: header.height }}>
            {header.cells}
          </div>
        )}
        {heightOf
          ? items.map(({ index, start, size }) =>
              renderRow(index, { position: "absolute", top: start, height: size }),
            )
          : rows.map((_, index) => renderRow(index))}
      </div>
    </div>
  );
}
