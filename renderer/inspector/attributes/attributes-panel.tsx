import type { ReactNode } from "react";
import { visible } from "../../../app/protocol/plain-text.ts";
import { countText } from "../../../app/text/numbers.ts";
import { type Axes, useAxes } from "../../state/coordinates.ts";
import type { Shown } from "../../state/shown.ts";
import "./attributes.css";

export function hasAttributes({ labels }: Shown): boolean {
  return !!labels && (!!labels.attributes || labels.dimensions.some(({ name }) => name));
}

/** "180: -89.5 degrees_north … 89.5 degrees_north" */
function extentText(axes: Axes, dimension: number, size: number): string {
  const ends = [...new Set([0, size - 1])].flatMap((index) => axes.coordinate(dimension, index)?.full ?? []);
  const calendar = axes.labels?.dimensions[dimension].calendar;
  const range = ends.join(" … ") + (calendar ? ` (${visible(calendar)})` : "");
  return countText(size) + (ends.length > 0 ? `: ${range}` : "");
}

function Entries({
  label,
  entries,
}: {
  readonly label: string;
  readonly entries: readonly (readonly string[])[];
}): ReactNode {
  return (
    <dl aria-label={label}>
      {entries.map(([name, text], order) => (
        <div key={order}>
          <dt>{name}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

/** All that a file or a cell says of a tensor. */
export function AttributesPanel({ tensor: { labels, operand } }: { readonly tensor: Shown }): ReactNode {
  const axes = useAxes(labels);
  const dimensions = operand.shape.flatMap((size, dimension) => {
    const name = axes.name(dimension);
    return name ? [[name, extentText(axes, dimension, size)]] : [];
  });
  // Line breaks and tabs are meant, as in a file's history. No other control is.
  const attributes = labels?.attributes?.map(([name, text]) => [
    visible(name),
    text.replace(/[^\n\t]+/g, visible),
  ]);
  return (
    <div className="attributes">
      {dimensions.length > 0 && <Entries label="Dimensions" entries={dimensions} />}
      {attributes && <Entries label="Attributes" entries={attributes} />}
    </div>
  );
}
