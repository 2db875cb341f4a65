// Fits a table's columns to what their cells hold. Only the rows on screen exist, so a column grows as wider ones
// come into view, and keeps that width, which holds the table still while it scrolls.
import { type RefObject, useLayoutEffect } from "react";

export interface Sizing {
  /** In pixels. With the width of its usual contents, a column does not move when they arrive. */
  readonly least?: number;
  /** A number is never cut, however long. */
  readonly isNumeric?: boolean;
}

const WIDEST_TEXT = 280;
/** After the last column. */
const END_PIXELS = 6;

/** What names keep however many columns there are: a third of a wide table, and most of a narrow one. */
const nameShare = (available: number): number => Math.max(available / 3, Math.min(280, 0.65 * available));

/**
 * Every column but the first, the names, has at least what it needs. Those that do not fit lie wholly past the edge,
 * since part of a number reads as another number.
 */
export function fitColumns([nameNeed, ...needs]: readonly number[], available: number): number[] {
  let left = available - Math.min(nameNeed, nameShare(available));
  let shownCount = 0;
  while (shownCount < needs.length && needs[shownCount] <= left) left -= needs[shownCount++];
  const forNames = available - needs.slice(0, shownCount).reduce((sum, need) => sum + need, 0);
  const spare = Math.max(0, forNames - Math.max(nameNeed, 0.4 * available));
  const extra = Math.floor(spare / (shownCount || Infinity));
  const widths = needs.map((need, at) => (at < shownCount ? need + extra : need));
  // The last is widened, so that at the far end of the scroll no column is half under the names.
  let overflow = needs.slice(shownCount).reduce((sum, need) => sum + need, 0);
  for (let at = 0; overflow > 0 && at < widths.length - 1; at++) overflow -= widths[at];
  if (overflow < 0) widths[widths.length - 1] -= overflow;
  return [forNames - extra * shownCount, ...widths];
}

/** The width at which nothing in it is cut. */
function naturalWidth(node: Node): number {
  if (node instanceof SVGElement) return node.getBoundingClientRect().width;
  const style = node instanceof HTMLElement ? getComputedStyle(node) : undefined;
  const padding = style ? parseFloat(style.paddingLeft) + parseFloat(style.paddingRight) : 0;
  if (style?.display === "flex") {
    const gap = parseFloat(style.columnGap) || 0;
    return [...node.childNodes].reduce((sum, child) => sum + gap + naturalWidth(child), padding - gap);
  }
  const range = new Range();
  range.selectNodeContents(node);
  return padding + range.getBoundingClientRect().width;
}

/** Sets `--columns` on the table around `inside`. A new `resetKey` forgets the rows that were seen. */
export function useColumnWidths(
  inside: RefObject<HTMLElement | null>,
  columns: readonly Sizing[],
  resetKey: string,
): void {
  const description = JSON.stringify(columns.map(({ least, isNumeric }) => ({ least, isNumeric })));
  useLayoutEffect(() => {
    const table = inside.current!.closest<HTMLElement>(".row-table")!;
    const sizings = JSON.parse(description) as Sizing[];
    const needs = sizings.map(({ least = 0 }) => least);
    let measured = new WeakMap<Element, string>();

    const fit = (): void => {
      if (table.clientWidth === 0) return;
      for (const row of table.querySelectorAll("[role=row]")) {
        let column = 0;
        for (const cell of row.children) {
          const span = Number(cell.ariaColSpan ?? 1);
          const contents = `${column} ${cell.ariaSort} ${cell.childElementCount} ${cell.textContent}`;
          if (span === 1 && column < needs.length && measured.get(cell) !== contents) {
            measured.set(cell, contents);
            const most = column === 0 || sizings[column].isNumeric ? Infinity : WIDEST_TEXT;
            needs[column] = Math.max(needs[column], Math.min(Math.ceil(naturalWidth(cell)), most));
          }
          column += span;
        }
      }
      const widths = fitColumns(needs, table.clientWidth - END_PIXELS);
      table.style.setProperty("--columns", widths.map((width) => `${width}px`).join(" "));
    };
    const refit = (): void => {
      measured = new WeakMap();
      fit();
    };

    const changes = new MutationObserver(fit);
    changes.observe(table, { subtree: true, childList: true, characterData: true });
    // A frame later, since new widths may bring a scroll bar, which is itself a resize.
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => table.isConnected && fit()));
    resizes.observe(table);
    document.fonts.addEventListener("loadingdone", refit);
    fit();
    return () => {
      changes.disconnect();
      resizes.disconnect();
      document.fonts.removeEventListener("loadingdone", refit);
    };
  }, [inside, description, resetKey]);
}
