// A NetCDF-3 file, as an object of its variables.
import { elementCount } from "../../protocol/view-geometry.ts";
import { nest } from "../../torch/elements/read.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { setMember } from "../../torch/members.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { fromBytes } from "../encoded/blocks.ts";
import { onDemand } from "../encoded/lazy.ts";
import { noteExtraBytes } from "../extras.ts";
import { flagOf, startsWith, within, type Options } from "../format.ts";
import { LARGEST_TEXT, TOO_MUCH_TEXT, nestedBytes } from "../hdf5/text-limit.ts";
import { Source } from "../io/source.ts";
import { MEMBERS, withLabels } from "../labels.ts";
import { ATTRIBUTES, Unread, unread, warnOfUnread } from "../members.ts";
import { groupAttributes, label, setAside, shownAttributes, type Attributes } from "./attributes.ts";
import { readHeader, widthOf, type StoredAttributes, type StoredVariable } from "./header.ts";
import { locateVariables } from "./layout.ts";
import { RunReader, type Runs } from "./runs.ts";
import { isNetcdf3 } from "./signature.ts";
import { decoderFor } from "./text.ts";
import { Unpacker } from "./unpack.ts";

/** Other formats that have these extensions, by how they start. */
const NAMESAKES = new Map([
  ["\x0e\x03\x13\x01", 'it is an HDF4 file; convert it with "h4toh5"'],
  ["\xcd\xf3\x00\x01", "it is in NASA's CDF format, which is not NetCDF; convert it with Python's cdflib"],
  ["\xcd\xf2\x60\x02", "it is in NASA's CDF format, which is not NetCDF; convert it with Python's cdflib"],
  ["GRIB", 'it is a GRIB file; convert it with "grib_to_netcdf"'],
  ["PK\x03\x04", "it is a zip archive; unpack it first"],
  ["netcdf ", 'it is the text that ncdump prints; make a file of it with "ncgen"'],
]);

function checkSignature(source: Source): void {
  const head = source.head(8);
  if (isNetcdf3(head)) return;
  const namesake = [...NAMESAKES].find(([start]) => startsWith(head, start));
  throw new Error(namesake?.[1] ?? "it does not start as a NetCDF file does");
}

/** Strings of one length, each padded with zeros. `name` is for extras. */
function textsIn(bytes: Buffer, shape: Sizes, name: string, decode: (bytes: Buffer) => string): unknown {
  const length = bytes.length / elementCount(shape);
  const garbled: Buffer[] = [];
  const texts = nest(shape, (position) => {
    const padded = bytes.subarray(position * length, (position + 1) * length);
    const own = padded.subarray(0, padded.findLastIndex(Boolean) + 1);
    const text = decode(own);
    if (text.includes("\ufffd")) garbled.push(own);
    return text;
  });
  // Different bytes that are no valid text give the same replacement character.
  noteExtraBytes(`invalid text in ${name}`, Source.ofBuffer(Buffer.concat(garbled)));
  return texts;
}

/** The last dimension of a variable of characters runs along each string. */
function strings(name: string, shape: Sizes, bytes: Tensor, attributes: Attributes): unknown {
  const decode = decoderFor(attributes);
  if (decode instanceof Unread) return decode;
  const outer = shape.slice(0, -1);
  if (nestedBytes(outer, shape.at(-1)) > LARGEST_TEXT)
    return unread(`${TOO_MUCH_TEXT}; load it with { raw: true }`, {}, { type: "char", shape, bytes });
  return textsIn(Buffer.from(toArray(bytes).buffer), outer, `"${name}"`, decode);
}

interface Reading {
  readonly value: unknown;
  readonly attributes: Attributes;
}

class VariableReader {
  private readonly unpacker = new Unpacker();
  private readonly runs = new RunReader();

  constructor(private readonly isRaw: boolean) {}

  attributes(stored: StoredAttributes, owner: string): Attributes {
    const values = Array.from(stored, ([name, { type, bytes }]): [string, unknown] => {
      const what = `the attribute "${name}" of "${owner}"`;
      if (bytes.size > LARGEST_TEXT) return [name, unread(TOO_MUCH_TEXT)];
      if (type === "char") return [name, textsIn(bytes.head(bytes.size), [], what, String)];
      const held = Source.ofBuffer(bytes.head(bytes.size));
      return [
        name,
        bytes.size === 0 ? [] : held.readTensor(0, [bytes.size / widthOf(type)], type, what, true),
      ];
    });
    return this.isRaw ? new Map(values) : shownAttributes(values);
  }

  variable(name: string, stored: StoredVariable, runs: Runs): Reading {
    const read = (): Reading => this.contents(name, stored, runs);
    // However small it is, its records may be spread over the whole file.
    return runs.span.isMapped && runs.count > 1 ? onDemand(read) : read();
  }

  private contents(name: string, stored: StoredVariable, runs: Runs): Reading {
    const { type, dimensions } = stored;
    const shape = dimensions.map(({ length }) => length);
    const attributes = this.attributes(stored.attributes, name);
    const { bytes, cost } = this.runs.bytes(runs, name);
    if (type === "char" && !this.isRaw)
      return {
        value: strings(name, shape, bytes, attributes),
        attributes: setAside(attributes, ["_Encoding"]),
      };
    const value = fromBytes(bytes, shape, type === "char" ? "uint8" : type, true);
    // The file does not say whether it was filled, and its library takes it that it was.
    return this.isRaw
      ? { value, attributes }
      : this.unpacker.unpack(value, { name, attributes, isFilled: true }, cost);
  }
}

export function readNetcdf(source: Source, options: Options): object {
  const isRaw = flagOf(options, "raw", false);
  checkSignature(source);
  const header = readHeader(source);
  const located = locateVariables(source, header);
  const coordinates = new Map<StoredVariable, { values?: unknown }>();
  for (const [name, variable] of header.variables) {
    const { dimensions, type } = variable;
    if (dimensions.length === (type === "char" ? 2 : 1) && dimensions[0].name === name)
      coordinates.set(variable, (dimensions[0].coordinate = {}));
  }

  const reader = new VariableReader(isRaw);
  const [root, ofStrings] = [{}, {}];
  for (const [name, variable] of header.variables) {
    const read = within(`variable "${name}"`, () =>
      reader.variable(`/${name}`, variable, located.get(variable)!),
    );
    const coordinate = coordinates.get(variable);
    if (coordinate) coordinate.values = read.value;
    const left = label(read.value, read.attributes, variable.dimensions);
    if (left.size > 0) setMember(ofStrings, name, Object.fromEntries(left));
    setMember(root, name, read.value);
  }
  warnOfUnread(root);
  const attributes = [...groupAttributes(reader.attributes(header.attributes, "/"), header.dimensions)];
  if (Object.keys(ofStrings).length > 0) attributes.push([MEMBERS, ofStrings]);
  if (!Object.hasOwn(root, ATTRIBUTES)) return withLabels(root, { attributes });
  throw new Error(
    `it has a variable named ${ATTRIBUTES}, a name that Kindling uses; rename it with "ncrename"`,
  );
}
