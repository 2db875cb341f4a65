import type { ReactNode } from "react";
import type { ColourScale } from "../../../../app/drawing/colour-scale.ts";
import { seriesColour } from "../../../../app/drawing/marks.ts";
import { countText } from "../../../../app/text/numbers.ts";
import { MARK_LABELS, marksPresent } from "../../colours/draw-colour-bar.ts";
import type { Lines } from "./lines.ts";

export function Legend({
  lines,
  scale,
}: {
  readonly lines: Lines;
  readonly scale: ColourScale | undefined;
}): ReactNode {
  const { names, layerCount } = lines;
  return (
    <ul className="line-legend" aria-label="Legend">
      {names.map(
        (name, line) =>
          name && (
            <li key={line} title={name}>
              <i style={{ background: seriesColour(line) }} />
              {name}
            </li>
          ),
      )}
      {scale &&
        marksPresent(scale).map((mark) => (
          <li key={mark}>
            <i className="mark" style={{ background: scale.map.marks[mark] }} />
            {MARK_LABELS[mark]}
          </li>
        ))}
      {names.length < layerCount && (
        <li className="line-note" data-caveat title="The up and down arrows move through the lines">
          {names.length} of {countText(layerCount)} lines
        </li>
      )}
    </ul>
  );
}
