import type { ReactNode } from "react";
import { isComplex, isFloating } from "../../app/protocol/dtype.ts";
import { exactText } from "../../app/protocol/element-text.ts";
import type { ValueRange } from "../../app/protocol/tiles.ts";
import { elementCount, isContiguous, viewBytes } from "../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import { bytesText, countText, shapeText } from "../shell/format.ts";
import type { Latest } from "../shell/use-latest.ts";
import { NonFiniteBadges } from "./range-summary.tsx";

interface FactProps {
  readonly name: string;
  readonly note?: string;
  readonly stale?: boolean;
  readonly children: ReactNode;
}

function Fact({ name, note, stale, children }: FactProps): ReactNode {
  return (
    <div className="fact">
      <dt>{name}</dt>
      <dd className={stale ? "stale" : ""}>
        {children} {note && <span className="hint">{note}</span>}
      </dd>
    </div>
  );
}

export function Facts({
  view,
  range,
}: {
  readonly view: ViewMetadata;
  readonly range: Latest<ValueRange>;
}): ReactNode {
  const { dtype, shape, strides, offset } = view;
  const { value } = range;
  const count = elementCount(shape);
  const stale = !range.isCurrent;
  const complex = isComplex(dtype);
  const unknown = range.error ? "unknown" : "scanning…";
  const extreme = (end: "min" | "max"): string => {
    if (!value) return unknown;
    return value[end] === null ? "none" : exactText(value[end], dtype);
  };
  return (
    <dl className="facts">
      <Fact name="Shape" note={`${countText(count)} ${count === 1 ? "element" : "elements"}`}>
        {shapeText(shape)}
      </Fact>
      <Fact name="Type">{dtype}</Fact>
      <Fact name="Strides" note={isContiguous(view) ? "contiguous" : "not contiguous"}>
        [{strides.join(", ")}]
      </Fact>
      <Fact name="Offset">{offset}</Fact>
      <Fact name="Bytes">{bytesText(viewBytes(view))}</Fact>
      {shape.length > 0 && (
        <>
          <Fact name={complex ? "Min |z|" : "Min"} stale={stale}>
            {extreme("min")}
          </Fact>
          <Fact name={complex ? "Max |z|" : "Max"} stale={stale}>
            {extreme("max")}
          </Fact>
        </>
      )}
      {(complex || isFloating(dtype)) && (
        <Fact name="Non-finite" stale={stale}>
          {!value ? (
            unknown
          ) : value.nanCount + value.infinityCount === 0 ? (
            "none"
          ) : (
            <NonFiniteBadges range={value} />
          )}
        </Fact>
      )}
    </dl>
  );
}
