// The header of a .npy file is a Python dictionary with three known keys. It is matched, never evaluated.

export interface NpyHeader {
  /** NumPy's name for the type, such as "<f4". Records with named fields are "V". */
  readonly description: string;
  readonly fortranOrder: boolean;
  readonly shape: number[];
}

function field(text: string, key: string, value: RegExp): string {
  const match = new RegExp(`['"]${key}['"]\\s*:\\s*${value.source}`).exec(text);
  if (!match) throw new Error(`its header has no valid "${key}"`);
  return match[1];
}

export function parseNpyHeader(text: string): NpyHeader {
  const isRecords = /['"]descr['"]\s*:\s*\[/.test(text);
  const description = isRecords ? "V" : field(text, "descr", /['"]([^'"]{1,40})['"]/);
  // Python 2 wrote long integers with a final L.
  const sizes = field(text, "shape", /\(([\dL,\s]*)\)/)
    .replace(/,\s*$/, "")
    .trim();
  const shape = sizes === "" ? [] : sizes.split(",").map((size) => Number(/^\s*(\d+)L?\s*$/.exec(size)?.[1]));
  if (shape.some(Number.isNaN)) throw new Error('its header has no valid "shape"');
  const fortranOrder = field(text, "fortran_order", /(True|False)/) === "True";
  return { description, fortranOrder, shape };
}
