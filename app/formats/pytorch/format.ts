import { Tensor } from "../../torch/tensor.ts";
import type { Format } from "../format.ts";
import type { Sink } from "../io/sink.ts";
import { warnOfUnread } from "../members.ts";
import { firstEntryName } from "../zip/archive.ts";
import { ZipWriter } from "../zip/writer.ts";
import { Describer } from "./describer.ts";
import { pickled, type PicklePart } from "./pickler.ts";
import { isLegacy, readPyTorch } from "./read.ts";
import { noteStoredCalls } from "./stored-call.ts";

/** `torch.save` starts with the pickle, and TorchScript with any extra files or storages. */
const FIRST_ENTRY = /^[^/]*\/(data\.pkl|data\/\d+|extra\/.+)$/;

function write(value: unknown, sink: Sink): void {
  const describer = new Describer();
  const description = describer.describeRoot(value);
  const storages = describer.storages.finish();
  const pickle = pickled(description, (call) => describer.places.get(call)?.label);
  const zip = new ZipWriter(sink);
  const add = (name: string, parts: PicklePart[]): void => {
    const size = parts.reduce(
      (sum, part) => sum + (part instanceof Tensor ? part.numel() * part.elementSize() : part.length),
      0,
    );
    zip.add(`archive/${name}`, size, () => {
      for (const part of parts) {
        if (part instanceof Tensor) sink.elements(part);
        else sink.write(part);
      }
    });
  };
  add("data.pkl", pickle);
  zip.addBytes("archive/byteorder", Buffer.from("little"));
  for (const [key, stored] of storages.entries()) add(`data/${key}`, [stored]);
  zip.addBytes("archive/version", Buffer.from("3\n"));
  zip.finish();
}

export const pytorch: Format = {
  extensions: [".pt", ".pth", ".ckpt", ".bin"],
  mediaType: {
    name: "application/x-pytorch-checkpoint",
    description: "PyTorch checkpoint",
    isContested: true,
  },
  recognizes: (head) => isLegacy(head) || FIRST_ENTRY.test(firstEntryName(head) ?? ""),
  read(file) {
    const value = readPyTorch(file);
    noteStoredCalls(value);
    warnOfUnread(value);
    return value;
  },
  write,
};
