import type { Format } from "../format.ts";
import type { Source } from "../io/source.ts";
import { namedTensors, unread, warnOfUnread } from "../members.ts";
import { ZipArchive, firstEntryName } from "../zip/archive.ts";
import { ZipWriter } from "../zip/writer.ts";
import { readArrayMember } from "./arrays.ts";
import { planNpy, splitNpy, warnOfWidening } from "./npy.ts";

function readNpz(file: Source): Record<string, unknown> {
  const archive = new ZipArchive(file);
  const members = archive.names.map((name): [string, unknown] =>
    name.endsWith(".npy")
      ? [name.slice(0, -".npy".length), archive.use(name, (entry) => readArrayMember(...splitNpy(entry)))]
      : [name, unread("it is not a .npy file")],
  );
  const result = Object.fromEntries(members);
  warnOfUnread(result);
  return result;
}

export const npz: Format = {
  extensions: [".npz"],
  recognizes: (head) => firstEntryName(head)?.endsWith(".npy") === true,
  read: readNpz,
  write(value, sink) {
    const tensors = namedTensors(value, "arr_0");
    warnOfWidening(tensors.values());
    const zip = new ZipWriter(sink);
    for (const [name, tensor] of tensors) zip.add(`${name}.npy`, ...planNpy(tensor));
    zip.finish();
  },
};
