// Bob Jenkins' lookup3 hash, which ends each of HDF5's newer structures.

const turned = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

export function checksumOf(bytes: Buffer): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let a = (0xdeadbeef + bytes.length) | 0;
  let [b, c, position] = [a, a, 0];
  for (; bytes.length - position > 12; position += 12) {
    a = (a + words.getInt32(position, true)) | 0;
    b = (b + words.getInt32(position + 4, true)) | 0;
    c = (c + words.getInt32(position + 8, true)) | 0;
    a = (a - c) ^ turned(c, 4);
    c = (c + b) | 0;
    b = (b - a) ^ turned(a, 6);
    a = (a + c) | 0;
    c = (c - b) ^ turned(b, 8);
    b = (b + a) | 0;
    a = (a - c) ^ turned(c, 16);
    c = (c + b) | 0;
    b = (b - a) ^ turned(a, 19);
    a = (a + c) | 0;
    c = (c - b) ^ turned(b, 4);
    b = (b + a) | 0;
  }
  // The last bytes are padded with zeros.
  const last = (start: number): number =>
    bytes[start] | (bytes[start + 1] << 8) | (bytes[start + 2] << 16) | (bytes[start + 3] << 24);
  a += last(position);
  b += last(position + 4);
  c += last(position + 8);
  c = (c ^ b) - turned(b, 14);
  a = (a ^ c) - turned(c, 11);
  b = (b ^ a) - turned(a, 25);
  c = (c ^ b) - turned(b, 16);
  a = (a ^ c) - turned(c, 4);
  b = (b ^ a) - turned(a, 14);
  return ((c ^ b) - turned(b, 24)) >>> 0;
}
