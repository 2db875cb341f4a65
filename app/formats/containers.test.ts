// Zip archives and sharded sets.
import { zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { torch } from "../library/torch.ts";
import { counting } from "../torch/testing/tensors.ts";
import { npyFile, safetensorsFile } from "./testing/files.ts";
import { loaded, plainly, saved } from "./testing/folder.ts";

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
const pair = npyFile({ descr: "<i2", shape: [2], data: Int16Array.of(1, 2) });

test.each([0, 9])("an .npz at level %i gives every member, numeric or not", (level) => {
  const long = Float64Array.from({ length: 300000 }, (_, index) => Math.sin(index));
  const members = {
    "a.npy": pair,
    "long.npy": npyFile({ descr: "<f8", shape: [long.length], data: long }),
    "names.npy": npyFile({ descr: "<U2", shape: [2], data: Uint32Array.of(0xe9, 0, 97, 0x1f600) }),
    "objects.npy": npyFile({ descr: "|O", shape: [1], data: Uint8Array.of(0) }),
  };
  const result = loaded("a.npz", zipSync(members, { level }));
  expect([result.a.tolist(), result.names, result.long.toTypedArray()]).toEqual([[1, 2], ["é", "a😀"], long]);
  expect(result.objects.__unread__).toContain("its pickle is damaged");
  expect(warnings).toHaveBeenLastCalledWith(expect.stringContaining('"objects" was not read'));
});

function edited(level, edit) {
  const bytes = Buffer.from(zipSync({ "a.npy": pair }, { level }));
  edit(bytes, bytes.indexOf("PK\x01\x02"));
  return bytes;
}

test.each([
  [edited(0, (bytes, directory) => bytes[directory - 1]++), 'entry "a.npy": its checksum is wrong'],
  [edited(9, (bytes, directory) => bytes.writeUInt32LE(2 ** 31, directory + 24)), "cannot hold"],
  [edited(9, (bytes, directory) => bytes.writeUInt32LE(10, directory + 24)), "more than the 10 bytes"],
  [edited(9, (bytes, directory) => (bytes[directory + 10] = 14)), "method 14"],
  [edited(0, () => {}).subarray(0, -30), "cut short"],
])("a damaged archive is refused (%#)", (bytes, cause) => {
  expect(() => loaded("bad.npz", bytes)).toThrow(cause);
});

test("a safetensors type that Kindling lacks comes as its bytes, beside the others", () => {
  const data = Uint8Array.of(7);
  const result = loaded(
    "a.safetensors",
    safetensorsFile({ a: { dtype: "F3", shape: [2], data }, b: { dtype: "U8", shape: [], data } }),
  );
  expect([result.a.__unread__, result.a.bytes.tolist(), result.b.item()]).toEqual([
    expect.stringContaining("F3"),
    [7],
    7,
  ]);
});

test("a sharded set opens by its index", () => {
  const index = (map) => loaded("model.index.json", JSON.stringify({ weight_map: map }));
  torch.save({ a: counting(1), unlisted: counting(3) }, "1.safetensors", { metadata: { format: "pt" } });
  torch.save({ b: counting(2) }, "2.bin");
  expect(plainly(index({ b: "2.bin", a: "1.safetensors" }))).toEqual(
    plainly({ b: counting(2), a: counting(1), unlisted: counting(3) }),
  );
  expect(index({ a: "1.safetensors" }).__metadata__).toEqual({ format: "pt" });
  expect(() => index({ a: "1.safetensors", c: "3.bin" })).toThrow(
    '1 of its 2 shards are missing, the first of them "3.bin"',
  );
  expect(() => index({ c: "2.bin" })).toThrow('shard "2.bin" lacks "c"');
  expect(() => index({ a: "../1.safetensors" })).toThrow("not a file in its own folder");
  expect(() => index({ a: "model.index.json" })).toThrow('in its shard "model.index.json"');
});

test("contents count for more than a name", () => {
  for (const extension of [".npy", ".npz", ".safetensors", ".pt", ".t7"]) {
    const bytes = saved(`a${extension}`, counting(2));
    for (const name of ["model.pth.tar", "model.bin"])
      expect(plainly(loaded(name, bytes))).toEqual(plainly(torch.load(`a${extension}`)));
  }
  expect(() => loaded("a.safetensors", "version https://git-lfs.github.com/spec/v1\n")).toThrow(
    "git lfs pull",
  );
});
