import type { Format } from "../format.ts";
import { bytesWrittenBy, type Sink } from "../io/sink.ts";
import { warnOfUnread } from "../members.ts";
import { firstEntryName } from "../zip/archive.ts";
import { ZipWriter } from "../zip/writer.ts";
import { Pickler } from "./pickler.ts";
import { isLegacy, readPyTorch } from "./read.ts";

function write(value: unknown, sink: Sink): void {
  const [pickle, storages] = bytesWrittenBy((inner) => new Pickler(inner, value).write());
  const zip = new ZipWriter(sink);
  zip.addBytes("archive/data.pkl", pickle);
  zip.addBytes("archive/byteorder", Buffer.from("little"));
  for (const [stored, key] of storages) {
    zip.add(`archive/data/${key}`, stored.numel() * stored.elementSize(), () => sink.elements(stored));
  }
  zip.addBytes("archive/version", Buffer.from("3\n"));
  zip.finish();
}

export const pytorch: Format = {
  extensions: [".pt", ".pth", ".ckpt", ".bin"],
  recognizes: (head) => isLegacy(head) || firstEntryName(head)?.endsWith("/data.pkl") === true,
  holdsAnything: true,
  read(file) {
    const value = readPyTorch(file);
    warnOfUnread(value);
    return value;
  },
  write,
};
