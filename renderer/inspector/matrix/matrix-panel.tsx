import { Code } from "lucide-react";
import type { ReactNode } from "react";
import { isComplex } from "../../../app/protocol/dtype.ts";
import { dimensionAlong, type Slicing } from "../../../app/protocol/slicing.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import { insertCode } from "../../documents/insert-code.ts";
import { unusedName } from "../../documents/unused-name.ts";
import type { Watched } from "../../state/shown.ts";
import { Button } from "../../ui/button.tsx";
import { selectionCode } from "../../documents/tensor-code.ts";
import { NAME_IT, nameOf } from "../editing/copying.ts";
import { withNotice } from "../editing/notices.tsx";
import { useInspection } from "../inspection.ts";
import "./matrix.css";
import { ProfileTable } from "./profile-table.tsx";
import { SingularValues } from "./singular-values.tsx";
import { matrixOf } from "./slice.ts";

/** `linalg` takes no complex matrix, so that is written as a real one with each singular value twice. */
const COMPLEX_VALUES = `torch.linalg.svdvals(torch.cat([
  torch.cat([matrix.real, -matrix.imag], 1),
  torch.cat([matrix.imag, matrix.real], 1),
]))[::2]`;

const NAMES = "matrix rowNorms columnNorms rowMaxima columnMaxima singularValues energy effectiveRank".split(
  " ",
);

function matrixCode(tensor: Watched, slicing: Slicing): string {
  const name = nameOf(tensor);
  if (name === undefined) throw new Error(NAME_IT);
  const isTurned = dimensionAlong(slicing, "row") > dimensionAlong(slicing, "column");
  const hasParts = isComplex(valueTypeOf(tensor.operand));
  // A layer of one would be a third dimension.
  const picks = slicing.map((pick) =>
    typeof pick !== "number" && pick.axis === "layer" ? pick.start : pick,
  );
  const slice = `${selectionCode(name, picks, tensor.operand.shape)}${isTurned ? ".T" : ""}`;
  const [own, rowNorms, columnNorms, rowMaxima, columnMaxima, values, energy, rank] = NAMES.map(unusedName);
  const magnitudes = hasParts ? `${own}.abs()` : own;
  return [
    `const ${own} = ${slice}${hasParts ? '.to("complex128")' : ".double()"};`,
    `const [${rowNorms}, ${columnNorms}] = [1, 0].map((dim) => ${magnitudes}.norm(2, dim));`,
    `const [${rowMaxima}, ${columnMaxima}] = [1, 0].map((dim) => ${own}.abs().amax(dim));`,
    `const ${values} = ${hasParts ? COMPLEX_VALUES.replaceAll("matrix", own) : `torch.linalg.svdvals(${own})`};`,
    `const ${energy} = ${values}.div(${values}.norm()).square();`,
    `const ${rank} = Math.exp(-${energy}.dot(${energy}.log().nanToNum()));`,
    `plot(torch.arange(1, ${values}.numel() + 1), ${values}, { xscale: "log", yscale: "log" });`,
  ].join("\n");
}

/** The rank of the slice on screen, and its dead and outlying rows and columns. */
export function MatrixPanel({ tensor }: { readonly tensor: Watched }): ReactNode {
  const slicing = useInspection((state) => state.slicing);
  const insert = async (): Promise<string> =>
    `Added a cell to ${await insertCode(tensor.notebookId, matrixCode(tensor, slicing))}.`;
  return (
    <div className="panel-columns matrix-panel">
      <SingularValues
        key={tensor.title}
        matrix={matrixOf(tensor.operand, slicing)}
        version={tensor.version}
        action={
          <Button
            icon={Code}
            label="Insert these figures as code"
            onClick={() => void withNotice(tensor, insert)}
          />
        }
      />
      <ProfileTable tensor={tensor} slicing={slicing} />
    </div>
  );
}
