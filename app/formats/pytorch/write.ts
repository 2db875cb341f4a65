import { Tensor } from "../../torch/tensor.ts";
import type { Sink } from "../io/sink.ts";
import { ZipWriter } from "../zip/writer.ts";
import { Describer } from "./describer.ts";
import { pickled, type PicklePart } from "./pickler.ts";

export function writePyTorch(value: unknown, sink: Sink): void {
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
