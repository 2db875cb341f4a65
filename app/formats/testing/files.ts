// Makes small files for tests, with none of the code that reads them.

const bytesOf = (data) => Buffer.from(data.buffer, data.byteOffset, data.byteLength);

export function npyFile({ descr, fortranOrder = false, shape, data, version = 1, header }) {
  const sizes = shape?.length === 1 ? `${shape[0]},` : shape?.join(", ");
  const dictionary =
    header ??
    `{'descr': '${descr}', 'fortran_order': ${fortranOrder ? "True" : "False"}, 'shape': (${sizes}), }`;
  const prefix = Buffer.alloc(version === 1 ? 10 : 12);
  const text = `${dictionary.padEnd(Math.ceil((dictionary.length + prefix.length + 1) / 64) * 64 - prefix.length - 1)}\n`;
  prefix.write("\x93NUMPY", "latin1");
  prefix[6] = version;
  prefix.writeUIntLE(text.length, 8, prefix.length - 8);
  return Buffer.concat([prefix, Buffer.from(text), bytesOf(data)]);
}

/** `tensors` maps each name to `{ dtype, shape, data }`, with the format's own type names such as "F32". */
export function safetensorsFile(tensors, editHeader = (header) => header) {
  let end = 0;
  const header = Object.fromEntries(
    Object.entries(tensors).map(([name, { dtype, shape, data }]) => [
      name,
      { dtype, shape, data_offsets: [end, (end += data.byteLength)] },
    ]),
  );
  const text = Buffer.from(JSON.stringify(editHeader(header)));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(text.length));
  return Buffer.concat([length, text, ...Object.values(tensors).map(({ data }) => bytesOf(data))]);
}
