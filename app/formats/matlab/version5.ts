// The variables of a MATLAB 5 file. No library fits: mat-for-js is under the GPL, and libmatio reads an array whole.
import { faultOf } from "../../torch/native/addon.ts";
import { noteBytesAfter, noteExtraBytes } from "../extras.ts";
import { damaged, within } from "../format.ts";
import type { Source } from "../io/source.ts";
import type { Allowance } from "./allowance.ts";
import { ArrayReader } from "./arrays.ts";
import { Bytes } from "./bytes.ts";
import { Compressed } from "./compressed.ts";
import { COMPRESSED, Elements, MATRIX, TAG_BYTES, type Element } from "./elements.ts";
import { readHeading } from "./heading.ts";
import type { Variable } from "./names.ts";

/** Its text has only the writer and the time of saving, so it is not compared. */
const HEADER_BYTES = 128;
/** Where the header gives the place of a nameless array, which has the data of all objects. */
const SUBSYSTEM_AT = 116;

/** `overstated` is as an `ArrayReader` has it. */
type Found = Variable & { readonly overstated: number };

class VariableReader {
  constructor(
    private readonly allowance: Allowance,
    private readonly isFromOctave: boolean,
  ) {}

  plain(bytes: Bytes, array: Element, compressed?: Compressed): Found {
    if (array.type !== MATRIX) throw damaged("a variable is no array");
    const parts = Elements.inside(bytes, array);
    const heading = readHeading(parts);
    const { name, isGlobal } = heading;
    const reader = new ArrayReader(bytes, this.allowance, compressed);
    const read = (): unknown => reader.value(heading, parts, `/${name}`);
    return {
      name,
      isGlobal,
      value: compressed ? read() : within(`variable "${name}"`, read),
      overstated: reader.overstated,
    };
  }

  /** A stream whose size is overstated fails as a read nears its end, so it is read again at its true size. */
  compressed(stream: Compressed): Found {
    const read = (): Found => {
      const bytes = stream.open();
      return this.plain(bytes, new Elements(bytes, 0).next(), stream);
    };
    return within(`variable "${stream.name ?? "?"}"`, () => {
      try {
        const found = read();
        return found.overstated > 0 && stream.measure() ? read() : found;
      } catch (error) {
        if (this.isFromOctave && faultOf(error) === "file" && stream.measure()) return read();
        throw error;
      }
    });
  }
}

export function* variablesOfVersion5(
  source: Source,
  isBigEndian: boolean,
  allowance: Allowance,
): Generator<Variable> {
  const file = new Bytes(source, isBigEndian);
  const [first, second] = [file.uint32(SUBSYSTEM_AT), file.uint32(SUBSYSTEM_AT + 4)];
  const subsystem = isBigEndian ? first * 2 ** 32 + second : second * 2 ** 32 + first;
  const reader = new VariableReader(allowance, file.read(0, SUBSYSTEM_AT).includes("Octave"));
  const elements = new Elements(file, HEADER_BYTES);
  while (elements.position < source.size) {
    const { position } = elements;
    source.checkHas(position, TAG_BYTES, "a variable");
    // No tag is zero, but padding is.
    if (file.uint32(position) === 0) return noteBytesAfter(source, position);
    const element = elements.next();
    const { start, length } = element;
    const stream =
      element.type === COMPRESSED
        ? new Compressed(source.part(start, length, "a variable"), isBigEndian)
        : undefined;
    if (position === subsystem) {
      noteExtraBytes(
        "data of objects",
        stream?.open().source ?? source.part(position, TAG_BYTES + length, "an array"),
      );
      continue;
    }
    const found = stream ? reader.compressed(stream) : reader.plain(file, element);
    if (!stream && found.overstated > 0) elements.position = start + length - found.overstated;
    else source.checkHas(start, length, `the variable "${found.name}"`);
    yield found;
  }
}
