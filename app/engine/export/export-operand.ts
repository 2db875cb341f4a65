// Writes what the inspector shows to a file, piece by piece, so that its size does not matter.
import { replaceFile } from "../../formats/io/replace-file.ts";
import { piecesOf, type Sink } from "../../formats/io/sink.ts";
import { npyHeader, npyTypeOf } from "../../formats/numpy/npy.ts";
import { MOST_COLUMNS, overLimit } from "../../formats/table/limits.ts";
import { writeTable } from "../../formats/table/write.ts";
import "../../library/torch.ts";
import type { ExportFormat } from "../../protocol/edits.ts";
import { valueTypeOf, viewsOf } from "../../protocol/view-geometry.ts";
import type { Operand } from "../../protocol/view.ts";
import { asType, onDevice } from "../../torch/elements/copy.ts";
import { storageVersion } from "../../torch/inspect.ts";
import { reshape } from "../../torch/operations/reshaping.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { openView } from "../../torch/open-view.ts";
import { saveFailure } from "../error-message.ts";
import { subtract } from "../subtract.ts";

const PIECE_ELEMENTS = 1 << 18;

export interface Export {
  readonly operand: Operand;
  readonly format: ExportFormat;
  readonly names?: readonly string[];
  readonly path: string;
}

function* valuesOf(operand: Operand, most: number): Generator<Tensor> {
  const [pieces, others] = viewsOf(operand).map((view) => piecesOf(openView(view), most));
  for (const piece of pieces)
    yield others ? subtract(onDevice(piece, "cpu"), onDevice(others.next().value as Tensor, "cpu")) : piece;
}

function writeNpy({ operand }: Export, sink: Sink): void {
  const dtype = npyTypeOf(valueTypeOf(operand));
  sink.write(npyHeader(dtype, operand.shape));
  for (const piece of valuesOf(operand, PIECE_ELEMENTS)) sink.elements(asType(piece, dtype));
}

/** A vector is one column, and the leading dimensions of anything else run down the rows. */
function writeCsv({ operand, names }: Export, sink: Sink): void {
  const width = operand.shape.length > 1 || names ? operand.shape.at(-1)! : 1;
  if (width > MOST_COLUMNS) throw overLimit("the table", MOST_COLUMNS, "columns");
  let columns = names;
  for (const piece of valuesOf(operand, Math.max(width, PIECE_ELEMENTS))) {
    writeTable(reshape(piece, [-1, width]), sink, { columns }, ".csv");
    columns = undefined;
  }
}

/** Gives whatever the user would not expect of the file. */
export function exportOperand(job: Export): string[] {
  const write = job.format === "npy" ? writeNpy : writeCsv;
  const versions = (): string =>
    viewsOf(job.operand)
      .map(({ storageId }) => storageVersion(storageId))
      .join();
  const [before, dtype] = [versions(), valueTypeOf(job.operand)];
  try {
    replaceFile(job.path, (sink) => write(job, sink));
  } catch (error) {
    throw saveFailure(job.path, error);
  }
  return [
    job.format === "npy" && npyTypeOf(dtype) !== dtype && `NumPy has no ${dtype}, so it holds float32.`,
    versions() !== before && "The tensor changed meanwhile, so the file may mix old and new values.",
  ].filter((remark) => remark !== false);
}
