// Pickles that stand alone, and are never saved as they came. So some libraries' objects can load as what they mean.
import type { ByteReader } from "../io/byte-reader.ts";
import { Converter } from "../pytorch/pickle-data.ts";
import type { Instance } from "../pytorch/pickle-model.ts";
import { readInner } from "../pytorch/read.ts";
import { Unpickler } from "../pytorch/unpickler.ts";
import { fieldsOfObjects } from "./object-records.ts";
import { fromPandas } from "./pandas.ts";
import { fromSciPy } from "./scipy.ts";

function refuseReference(): never {
  throw new Error(
    "it refers to values that are kept elsewhere; if it was unpacked from a PyTorch file, open that file",
  );
}

const simplify = (value: unknown, call: Instance): unknown =>
  fieldsOfObjects(value, call) ?? fromSciPy(value) ?? fromPandas(value) ?? value;

/** Its limits are for all the pickles that it reads. */
export class PickleReader {
  private readonly unpickler: Unpickler;
  private readonly converter = new Converter(refuseReference, readInner, simplify);

  constructor(reader: ByteReader) {
    this.unpickler = new Unpickler(reader);
  }

  next(): unknown {
    const { unpickler, converter } = this;
    const value = converter.convert(unpickler.readApart());
    converter.release(unpickler.bytes);
    unpickler.bytes.clear();
    return value;
  }
}
