// Makes PNG files of any kind, and damaged copies of files, with none of the code that reads them.
import fc from "fast-check";
import { crc32, deflateSync } from "node:zlib";
import { fromArray } from "../../../torch/elements/typed-arrays.ts";
import { Source } from "../../io/source.ts";

export const sourceOf = (bytes) => Source.ofBytes(fromArray(bytes, "uint8", [bytes.length]), "image");

/** The pass to which each pixel of an 8 x 8 tile belongs. */
const ADAM7 = [
  "16462646",
  "77777777",
  "56565656",
  "77777777",
  "36463646",
  "77777777",
  "56565656",
  "77777777",
];

function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(name, data) {
  const body = Buffer.concat([Buffer.from(name), Buffer.from(data)]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

function packed(pixels, depth) {
  const bits = pixels.flat().map((sample) => sample.toString(2).padStart(depth, "0"));
  return Array.from(bits.join("").match(/.{1,8}/g), (byte) => parseInt(byte.padEnd(8, "0"), 2));
}

/** Uses each of the five filters in turn. */
function filtered(rows, step) {
  return rows.flatMap((row, y) => [
    (y + 4) % 5,
    ...row.map((byte, x) => {
      const near = [row[x - step] ?? 0, rows[y - 1]?.[x] ?? 0, rows[y - 1]?.[x - step] ?? 0];
      const [left, above, corner] = near;
      const distance = (value) => Math.abs(left + above - corner - value);
      const nearest = near.toSorted((a, b) => distance(a) - distance(b))[0];
      return (byte - [0, left, above, (left + above) >> 1, nearest][(y + 4) % 5]) & 255;
    }),
  ]);
}

/** `pixels` is rows of pixels of samples. `edit` may change the data of a chunk before it gets its checksum. */
export function pngFile({
  pixels,
  type,
  depth = 8,
  interlaced = false,
  chunks = {},
  edit = (_, data) => data,
}) {
  const rowsOf = (pass) =>
    pixels
      .map((row, y) => row.filter((_, x) => !interlaced || ADAM7[y % 8][x % 8] === pass))
      .filter((row) => row.length > 0)
      .map((row) => packed(row, depth));
  const step = Math.ceil((pixels[0][0].length * depth) / 8);
  const stored = [...(interlaced ? "1234567" : "1")].flatMap((pass) => filtered(rowsOf(pass), step));
  const header = [...word(pixels[0].length), ...word(pixels.length), depth, type, 0, 0, Number(interlaced)];
  const all = { IHDR: header, ...chunks, IDAT: deflateSync(edit("rows", Buffer.from(stored))), IEND: [] };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    ...Object.entries(all).map(([name, data]) => chunk(name, edit(name, Buffer.from(data)))),
  ]);
}

/** Seeded functions that each change a few bytes of a copy, and now and then cut it short. */
export function mutations(count) {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  return fc.sample(edits, { seed: 1, numRuns: count, unbiased: true }).map((sample, index) => (bytes) => {
    const mutated = Buffer.from(bytes);
    for (const [position, value] of sample) mutated[position % bytes.length] = value;
    return index % 7 === 0 ? mutated.subarray(0, 1 + (sample[0][0] % bytes.length)) : mutated;
  });
}

/** The distinct messages of the errors that reading these files gives. */
export function errorsOf(format, files) {
  const messages = new Set();
  for (const file of files) {
    try {
      format.read(sourceOf(file), {});
    } catch (error) {
      messages.add(error.message);
    }
  }
  return [...messages];
}
