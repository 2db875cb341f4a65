import { type ReactNode, type RefObject, useId } from "react";
import { AXES, isSelected, type Position, spanAlong } from "../../../app/protocol/slicing.ts";
import { useInspection } from "../inspection.ts";
import type { Frame } from "./frame.ts";
import { panelOf, type Rectangle, rectangleOf } from "./geometry/scene.ts";
import { headerText } from "./headers.ts";
import { type Stage, useRestingFrame } from "./stage.ts";

interface AriaGridProps {
  readonly ref: RefObject<HTMLDivElement | null>;
  readonly stage: Stage;
  readonly label: string;
  readonly isReadOnly: boolean;
}

/** Rows and columns count on from panel to panel. */
interface AriaCell {
  readonly row: number;
  readonly column: number;
  readonly position: Position;
  readonly box: Rectangle;
  text: string;
}

function rowsOf({ scene, numbers }: Frame): AriaCell[][] {
  const rows = new Map<number, AriaCell[]>();
  for (const { position, text } of numbers) {
    const panel = panelOf(scene.layout, position.layer);
    const [row, column] = [panel.y * scene.y.count + position.row, panel.x * scene.x.count + position.column];
    const cells = rows.get(row) ?? [];
    rows.set(row, cells);
    // An image's channels share a cell.
    if (cells.at(-1)?.column === column) cells.at(-1)!.text += `, ${text}`;
    else cells.push({ row, column, position, text, box: rectangleOf(scene, position) });
  }
  return [...rows.values()];
}

/** The numbers in view as invisible cells over the canvas, for screen readers. It takes the keys and the pointer. */
export function AriaGrid({ ref, stage, label, isReadOnly }: AriaGridProps): ReactNode {
  const frame = useRestingFrame(stage);
  const selection = useInspection((state) => state.selection);
  const focusId = useId();
  const grid = { ref, role: "grid", className: "heatmap-grid", tabIndex: 0, "aria-label": label };
  if (!frame) return <div {...grid} aria-busy />;

  const { scene, origin, labelling, cover } = frame;
  const rows = rowsOf(frame);
  const [headerColumns, headerRows] = (["row", "column"] as const).map((axis) =>
    spanAlong(labelling.slicing, axis) ? 1 : 0,
  );
  const axes = scene.layout.channels > 1 ? (["row", "column"] as const) : AXES;
  const focused = rows
    .flat()
    .find(({ position }) => axes.every((axis) => position[axis] === selection.focus[axis]));
  const across = ({ x, width }: Rectangle): object => ({
    left: origin.x + Math.max(0, x),
    width: Math.min(x + width, scene.x.viewport) - Math.max(0, x),
  });
  const down = ({ y, height }: Rectangle): object => ({
    top: origin.y + Math.max(0, y),
    height: Math.min(y + height, scene.y.viewport) - Math.max(0, y),
  });

  return (
    <div
      {...grid}
      aria-multiselectable
      aria-readonly={isReadOnly}
      aria-busy={!cover.isComplete || cover.isStale || stage.tiles.isOtherSlice}
      aria-rowcount={scene.y.panels * scene.y.count + headerRows}
      aria-colcount={scene.x.panels * scene.x.count + headerColumns}
      aria-activedescendant={focused && focusId}
    >
      <div role="rowgroup">
        {headerRows > 0 && rows.length > 0 && (
          <div role="row" aria-rowindex={1} style={{ top: 0, height: origin.y }}>
            {rows[0].map(({ column, position, box }, order) => (
              <div
                key={order}
                role="columnheader"
                aria-colindex={column + headerColumns + 1}
                style={across(box)}
              >
                {headerText(labelling, "column", position.column)}
              </div>
            ))}
          </div>
        )}
        {rows.map((cells, rowOrder) => (
          <div
            key={rowOrder}
            role="row"
            aria-rowindex={cells[0].row + headerRows + 1}
            style={down(cells[0].box)}
          >
            {headerColumns > 0 && (
              <div role="rowheader" aria-colindex={1} style={{ left: 0, width: origin.x }}>
                {headerText(labelling, "row", cells[0].position.row)}
              </div>
            )}
            {cells.map((cell, order) => (
              <div
                key={order}
                id={cell === focused ? focusId : undefined}
                role="gridcell"
                aria-colindex={cell.column + headerColumns + 1}
                aria-selected={isSelected(selection, cell.position, axes)}
                style={across(cell.box)}
              >
                {cell.text}
              </div>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
