// Lists all that a file holds, for the tree and for a comparison.
import { gguf } from "../formats/gguf/format.ts";
import { withOpenFile } from "../formats/io/open-file.ts";
import { METADATA, bytesOf } from "../formats/members.ts";
import type { WholeFile } from "../formats/whole-file.ts";
import { needsWholeFile } from "../protocol/checkpoint-comparison.ts";
import type { ConvertedInventory } from "../protocol/conversion.ts";
import { COLUMNS } from "../protocol/counterparts.ts";
import { literal } from "../protocol/plain-text.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { Tensor } from "../torch/tensor.ts";
import type { Publish } from "./describe-value.ts";
import { Lister } from "./lister.ts";
import { conversionOf } from "./undo-conversion.ts";

export interface Listing {
  readonly inventory: ConvertedInventory;
  /** The inventory's views are good for as long as these are kept. */
  readonly tensors: readonly Tensor[];
}

export function listFile(
  { paths, format, isPyTorch, value, extras }: WholeFile,
  mostMembers = Infinity,
): Listing {
  const tensors: Tensor[] = [];
  const publish: Publish = (tensor) => {
    tensors.push(tensor);
    return tensor.cdata;
  };
  const lister = new Lister(publish, mostMembers);
  const { members, unlisted } = lister;
  lister.add({ value, name: "", accessor: "" }, members);
  const counts = new Map<string, number>();
  for (const [name, extra, scope] of extras) {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    const accessor = `(extra ${counts.get(name)} ${literal(name)})`;
    // One that is compared with another format's members goes by their name.
    const shown = scope === "acrossFormats" || scope === "byColumn" ? name : `(${name})`;
    const when = scope === "ifInBoth" ? ({ isOptional: true } as const) : { scope };
    lister.add({ value: extra, name: shown, accessor, ...when }, unlisted);
  }
  lister.addParts();
  const columns = value instanceof Tensor && (value as PublicTensor).columns;
  if (columns)
    lister.add({ value: columns, name: COLUMNS, accessor: "(columns)", scope: "acrossFormats" }, unlisted);
  // `convert` adds "format: pt" to a safetensors file that is made from this one, which is then no difference.
  if (isPyTorch)
    lister.add({ value: "pt", name: `${METADATA}.format`, accessor: "(format)", isOptional: true }, unlisted);
  const files =
    needsWholeFile(members) || needsWholeFile(unlisted)
      ? paths.map((path) => publish(withOpenFile(path, bytesOf)))
      : [];
  const conversion = format === gguf ? conversionOf(value as Record<string, unknown>, publish) : undefined;
  return { inventory: { format: format.extensions[0], members, unlisted, files, conversion }, tensors };
}
