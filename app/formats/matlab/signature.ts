/** A MATLAB 5 file's header ends in its version, 0x0100, and a mark of byte order. Undefined for any other file. */
export function byteOrderOf(head: Buffer): "little" | "big" | undefined {
  const end = head.toString("latin1", 124, 128);
  return end === "\x00\x01IM" ? "little" : end === "\x01\x00MI" ? "big" : undefined;
}
