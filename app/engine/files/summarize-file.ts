// The range of each tensor in a file, and its other values.
import { describePlain, packingOf } from "../../comparison/describe-value.ts";
import { isLongList } from "../../comparison/long-lists.ts";
import { OptimizerNames } from "../../comparison/optimizer-names.ts";
import type { Options } from "../../formats/format.ts";
import { DIMENSIONS } from "../../formats/labels.ts";
import { load } from "../../formats/load.ts";
import {
  ATTRIBUTES,
  METADATA,
  Unread,
  isModuleVersion,
  isNumbers,
  visitMembers,
} from "../../formats/members.ts";
import { sparseValuesOf } from "../../formats/sparse.ts";
import type { FileSummary, TensorSummary, ValueSummary } from "../../protocol/data-file.ts";
import { FILES } from "../../protocol/folder-files.ts";
import { exactInJson, exactText } from "../../text/numbers.ts";
import { toList } from "../../torch/elements/read.ts";
import { scanStatistics } from "../../torch/inspect-scans.ts";
import type { PublicTensor } from "../../torch/methods.ts";
import { cat } from "../../torch/operations/joining.ts";
import { reshape } from "../../torch/operations/reshaping.ts";
import { Storage } from "../../torch/storage.ts";
import { Tensor, allocate } from "../../torch/tensor.ts";

/** An attribute with more is listed among the tensors. */
const MOST_ATTRIBUTE_ELEMENTS = 64;

type Range = Pick<
  TensorSummary,
  "min" | "max" | "nan" | "infinite" | "positiveInfinite" | "negativeInfinite"
>;

async function rangeOf(tensor: Tensor): Promise<Range> {
  // A sparse tensor may have a trillion zeros, for which one can stand.
  const values = sparseValuesOf(tensor);
  const scanned =
    values && values.numel() < tensor.numel()
      ? cat([reshape(values, [-1]), allocate([1], tensor.dtype, "cpu", true)])
      : tensor;
  const found = await scanStatistics(scanned.cdata).result;
  return {
    min: found.min && found.min.value,
    max: found.max && found.max.value,
    nan: found.nanCount,
    infinite: found.positiveInfinityCount + found.negativeInfinityCount,
    positiveInfinite: found.positiveInfinityCount,
    negativeInfinite: found.negativeInfinityCount,
  };
}

async function summarizeTensor(name: string, tensor: Tensor, isScanned: boolean): Promise<TensorSummary> {
  const { sizes: shape, dtype, columns } = tensor as PublicTensor;
  return {
    name,
    shape,
    dtype,
    storedAs: packingOf(tensor),
    ...(isScanned && (await rangeOf(tensor))),
    columns,
  };
}

/** A float32 0.1 is given as 0.1. */
function elementsOf(tensor: Tensor): unknown {
  const shorten = (item: unknown): unknown =>
    Array.isArray(item)
      ? item.map(shorten)
      : typeof item === "number" && Number.isFinite(item)
        ? Number(exactText(item, tensor.dtype))
        : item;
  return shorten(toList(tensor));
}

type Leaves = [name: string, value: unknown, parameter?: string][];

/** The members, and apart from them a folder's other files, and the metadata and the attributes that are small enough to give in full. */
function sortedLeaves(root: unknown): Record<"members" | "metadata" | "attributes" | "files", Leaves> {
  const sorted = {
    members: [] as Leaves,
    metadata: [] as Leaves,
    attributes: [] as Leaves,
    files: [] as Leaves,
  };
  const optimizers = new OptimizerNames();
  visitMembers(root, {
    repeats: "simple",
    withHidden: true,
    inFileOrder: true,
    isWhole: (value, name) =>
      isNumbers(value) || isLongList(value) || `.${name}`.endsWith(`.${ATTRIBUTES}.${DIMENSIONS}`),
    onContainer: (_, value, segments) => optimizers.meet(value, segments),
    onLeaf(name, value, segments) {
      if (isModuleVersion(segments)) return;
      const parameter = optimizers.of(segments);
      const isLarge =
        value instanceof Storage || (value instanceof Tensor && value.numel() > MOST_ATTRIBUTE_ELEMENTS);
      if (segments.some(({ key, isHidden }) => isHidden && key === FILES))
        sorted.files.push([name, value, parameter]);
      else if (isLarge || value instanceof Unread || !segments.some(({ isHidden }) => isHidden))
        sorted.members.push([name, value, parameter]);
      else if (segments[0].key === METADATA) sorted.metadata.push([name.slice(METADATA.length + 1), value]);
      else sorted.attributes.push([name, value instanceof Tensor ? elementsOf(value) : value]);
    },
  });
  return sorted;
}

function summarizeValue([name, value]: Leaves[number]): ValueSummary {
  return { name, text: describePlain(value).text, json: JSON.stringify(value, exactInJson) };
}

async function summarizeTensors(leaves: Leaves, isScanned: boolean): Promise<TensorSummary[]> {
  const tensors = [];
  for (const [name, value, parameter] of leaves) {
    const tensor = value instanceof Storage ? value.elements() : value;
    if (tensor instanceof Tensor)
      tensors.push({ ...(await summarizeTensor(name, tensor, isScanned)), ...(parameter && { parameter }) });
  }
  return tensors;
}

export async function summarizeFile(
  path: string,
  options: Options,
  isScanned: boolean,
): Promise<FileSummary> {
  const { members, metadata, attributes, files } = sortedLeaves(load(path, options));
  const tensors = await summarizeTensors(members, isScanned);
  const values = files.filter(
    ([, value]) => ![Tensor, Storage, Unread].some((kind) => value instanceof kind),
  );
  return {
    tensors,
    otherCount: members.length - tensors.length,
    unread: [...members, ...files].flatMap(([name, leaf]) =>
      leaf instanceof Unread ? { name, reason: leaf.__unread__ } : [],
    ),
    metadata: metadata.map(summarizeValue),
    attributes: attributes.map(summarizeValue),
    ...(files.length > 0 && {
      files: { tensors: await summarizeTensors(files, isScanned), values: values.map(summarizeValue) },
    }),
  };
}
