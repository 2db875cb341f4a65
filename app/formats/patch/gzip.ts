// Node has no deflate stream that works synchronously, but pieces that each end in a full flush join into one.
import { constants, crc32, deflateRawSync } from "node:zlib";
import { Sink } from "../io/sink.ts";

/** Deflate, with no name and no time. */
const HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);

/** Compresses what `write` writes, which cannot use `patch`. */
export function writeGzipped(output: Sink, write: (sink: Sink) => void): void {
  let checksum = 0;
  const sink = new Sink((bytes) => {
    if (bytes.length === 0) return;
    checksum = crc32(bytes, checksum);
    output.write(deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH }));
  });
  output.write(HEADER);
  write(sink);
  sink.flush();
  output.write(deflateRawSync(new Uint8Array())).integer(checksum, 4).integer(sink.position, 4);
}
