import type { ReactNode } from "react";
import { isComplex } from "../../../app/protocol/dtype.ts";
import { haveOneShape, overlapOf } from "../../../app/protocol/overlap.ts";
import type { Shown } from "../../state/shown.ts";
import { shapeText } from "../../ui/format.ts";
import { useColourScale } from "../colours/use-colour-scale.ts";
import { Empty, Inspecting, Reducing, useWatched } from "../tensor-inspector.tsx";
import { Workbench } from "../workbench.tsx";
import { DifferenceBar } from "./difference-bar.tsx";
import { cutTo } from "./overlap.ts";
import { useDifferenceLabels } from "./unlike-labels.ts";

interface TensorComparisonProps {
  readonly a: Shown;
  readonly b: Shown;
  readonly stateKey: string;
}

/**
 * Code for A − B in float64, as it is drawn. Two int64 tensors are subtracted before rounding. Complex tensors have no
 * `-`.
 */
function differenceCode(a: Shown, b: Shown): string | undefined {
  const types = [a.operand.dtype, b.operand.dtype];
  if (!a.code || !b.code || types.some(isComplex)) return undefined;
  if (types.every((dtype) => dtype === "int64")) return `(${a.code} - ${b.code}).double()`;
  return `(${a.code}.double() - ${b.code}.double())`;
}

function Contents(props: Pick<TensorComparisonProps, "a" | "b"> & { readonly note?: string }): ReactNode {
  const a = useWatched(props.a);
  const b = useWatched(props.b);
  const { labels, warning } = useDifferenceLabels(a.labels, b.labels);
  const difference = useWatched({
    title: `${a.title} − ${b.title}`,
    code: differenceCode(a, b),
    operand: { ...a.operand, minus: b.operand },
    labels,
  });
  const scale = useColourScale([a, b]);
  const differenceScale = useColourScale([difference], { difference: true });
  const panes = [
    { tensor: a, scale, caption: `A: ${a.title}` },
    { tensor: b, scale, caption: `B: ${b.title}` },
    { tensor: difference, scale: differenceScale, caption: "A − B" },
  ];
  return (
    <Workbench panes={panes} gone={difference.gone}>
      <DifferenceBar difference={difference}>
        {props.note && (
          <span role="note" className="overlap-note">
            {props.note}
          </span>
        )}
      </DifferenceBar>
      {warning && (
        <div className="banner warning" role="note">
          <p>{warning}</p>
        </div>
      )}
    </Workbench>
  );
}

/** Two tensors and their difference, in linked views. If one has grown, they show the part that both have. */
export function TensorComparison(props: TensorComparisonProps): ReactNode {
  const { a, b, stateKey } = props;
  const isResized = !haveOneShape(a.operand, b.operand);
  const shape = isResized ? overlapOf(a.operand.shape, b.operand.shape) : a.operand.shape;
  if (!shape) {
    return (
      <Empty>
        The shapes differ: {a.title} is {shapeText(a.operand.shape)}, and {b.title} is{" "}
        {shapeText(b.operand.shape)}.
      </Empty>
    );
  }
  const [partOfA, partOfB] = [cutTo(a, shape), cutTo(b, shape)];
  const [letter, larger] = partOfA === a ? ["B", b] : ["A", a];
  const note = isResized ? `Only the overlap: ${letter} is ${shapeText(larger.operand.shape)}` : undefined;
  return (
    <Inspecting stateKey={stateKey} shown={partOfA}>
      <Reducing tensors={[partOfA, partOfB]}>{([a, b]) => <Contents a={a} b={b} note={note} />}</Reducing>
    </Inspecting>
  );
}
