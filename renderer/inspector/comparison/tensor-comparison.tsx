import type { ReactNode } from "react";
import { haveOneShape } from "../../../app/protocol/checkpoint-comparison.ts";
import { isComplex } from "../../../app/protocol/dtype.ts";
import type { Shown } from "../../state/shown.ts";
import { shapeText } from "../../ui/format.ts";
import { useColourScale } from "../colours/use-colour-scale.ts";
import { Empty, Inspecting, useWatched } from "../tensor-inspector.tsx";
import { Workbench } from "../workbench.tsx";
import { DifferenceBar } from "./difference-bar.tsx";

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

function Contents(props: TensorComparisonProps): ReactNode {
  const a = useWatched(props.a);
  const b = useWatched(props.b);
  const isRenamed = a.columns && b.columns && a.columns.some((name, at) => name !== b.columns![at]);
  const difference = useWatched({
    title: `${a.title} − ${b.title}`,
    code: differenceCode(a, b),
    operand: { ...a.operand, minus: b.operand },
    columns: isRenamed
      ? a.columns.map((name, at) => (name === b.columns![at] ? name : `${name} − ${b.columns![at]}`))
      : a.columns,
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
      <DifferenceBar difference={difference} />
      {isRenamed && (
        <div className="banner warning" role="note">
          <p>The two tables name their columns differently. They are compared by position.</p>
        </div>
      )}
    </Workbench>
  );
}

/** Two tensors and their difference, in linked views. */
export function TensorComparison(props: TensorComparisonProps): ReactNode {
  const { a, b, stateKey } = props;
  if (!haveOneShape(a.operand, b.operand)) {
    return (
      <Empty>
        The shapes differ: {a.title} is {shapeText(a.operand.shape)}, and {b.title} is{" "}
        {shapeText(b.operand.shape)}.
      </Empty>
    );
  }
  return (
    <Inspecting stateKey={stateKey} shown={a}>
      <Contents {...props} />
    </Inspecting>
  );
}
