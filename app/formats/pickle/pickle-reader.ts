// Pickles that stand alone, and are never saved as they came. So some libraries' objects can load as what they mean.
import type { ByteReader } from "../io/byte-reader.ts";
import { Converter } from "../pytorch/pickle-data.ts";
import { readInner } from "../pytorch/read.ts";
import { Unpickler } from "../pytorch/unpickler.ts";
import { fieldsOfObjects } from "./object-records.ts";
import { Room, isMissing } from "./pandas-arrays.ts";
import { fromPandas } from "./pandas.ts";
import { fromSciPy } from "./scipy.ts";

function refuseReference(): never {
  throw new Error(
    "it refers to values that are kept elsewhere; if it was unpacked from a PyTorch file, open that file",
  );
}

/** Its limits are for all the pickles that it reads. */
export class PickleReader {
  private readonly unpickler: Unpickler;
  private readonly room = new Room();
  private readonly converter = new Converter(
    refuseReference,
    readInner,
    (value, call) =>
      fieldsOfObjects(value, call) ?? fromSciPy(value) ?? fromPandas(value, this.room) ?? value,
  );

  constructor(reader: ByteReader) {
    this.unpickler = new Unpickler(reader, (node) => (isMissing(node) ? null : node));
  }

  next(): unknown {
    const { unpickler, converter } = this;
    const value = converter.convert(unpickler.readApart());
    converter.release(unpickler.bytes);
    unpickler.bytes.clear();
    return value;
  }
}
