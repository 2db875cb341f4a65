import { naming } from "../../torch/declaration/naming.ts";
import { copyOf } from "../../torch/elements/copy.ts";
import { Storage } from "../../torch/storage.ts";
import { describe, Tensor } from "../../torch/tensor.ts";
import { startsWith, type Format } from "../format.ts";
import { bytesWrittenBy } from "../io/sink.ts";
import { Source } from "../io/source.ts";
import { readingGettersOnce } from "../members.ts";
import { readTorch7 } from "./read.ts";
import { writeTorch7 } from "./writer.ts";

export const torch7: Format = {
  extensions: [".t7"],
  mediaType: { name: "application/x-torch7", description: "Torch7 file" },
  // The first value is a tensor or another object, with its tag, its index and a version.
  recognizes: (head) => startsWith(head, "\x04\0\0\0\x01\0\0\0\x03\0\0\0V "),
  read: readTorch7,
  write: writeTorch7,
};

/**
 * The bytes of a value's .t7 file.
 * @example torch.deserialize(torch.serialize({ sizes: [2, 3] })).sizes // [2, 3]
 */
export function serialize(value: unknown): Uint8Array {
  return naming("serialize", () =>
    readingGettersOnce(() => bytesWrittenBy((sink) => writeTorch7(value, sink))[0]),
  );
}

/**
 * The value in the bytes of a .t7 file, or in the text of an ascii one.
 * @example torch.deserialize("1\n2.5\n") // 2.5
 */
export function deserialize(data: Uint8Array | string | Storage | Tensor): unknown {
  return naming("deserialize", () => {
    if (typeof data === "string" || data instanceof Uint8Array)
      return readTorch7(Source.ofBuffer(typeof data === "string" ? Buffer.from(data) : data));
    const bytes = data instanceof Storage ? data.elements() : data;
    if (bytes instanceof Tensor && (bytes.dtype === "uint8" || bytes.dtype === "int8"))
      return readTorch7(Source.ofBytes(copyOf(bytes, "uint8"), ""));
    throw new TypeError(`expected bytes or text, but got ${describe(data)}`);
  });
}
