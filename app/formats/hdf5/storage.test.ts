import { deflateSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { ChunkTable, fromChunks } from "../encoded/chunks.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { Source } from "../io/source.ts";
import { loaded, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { expectUsedBytesToSurviveDamage } from "./testing/damage.ts";
import { fixture } from "./testing/fixtures.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});

const lazily = (name, bytes = fixture(name)) => withNothingEager(() => loaded(name, bytes));
const counting = (...shape) =>
  torch
    .arange(shape[0] * shape[1])
    .remainder(23)
    .reshape(shape)
    .tolist();

test("each filter is decoded on demand", () => {
  const { filters, skipping, bzip2 } = lazily("filters.h5");
  expect(Object.keys(filters)).toHaveLength(13);
  for (const [name, tensor] of Object.entries(filters)) {
    expect(tensor.memory.isEncoded, name).toBe(true);
    expect(tensor.tolist(), name).toEqual(counting(12, 46));
  }
  expect(torch.storedAs(filters.gzip).type).toBe("shuffle + gzip + fletcher32, in chunks of [7, 45]");
  expect(torch.storedAs(filters.gzip).bytes).toBeLessThan(12 * 46 * 4);
  expect(skipping.tolist()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect(bzip2.__unread__).toMatch(/the filter "bzip2"; copy it with h5py/);
});

test("a damaged chunk is an error that names it, and spoils no other", () => {
  const bytes = fixture("filters.h5");
  bytes[bytes.indexOf(Buffer.of(0x78, 0x5e)) + 9] ^= 1;
  const { gzip } = loaded("a.h5", bytes).filters;
  expect(() => gzip.tolist()).toThrow(
    /chunk \[0, 0\] of "\/filters\/gzip" in .*a\.h5 is damaged: its checksum/,
  );
  expect(gzip.select(0, 11).tolist()).toEqual(counting(12, 46)[11]);
});

describe.each(["old", "new"])("with %s headers", (age) => {
  test("each index of chunks", () => {
    const { whole, sparse } = lazily(`indexes-${age}.h5`);
    expect(Object.keys(whole)).toHaveLength(11);
    for (const [name, tensor] of Object.entries(whole))
      expect(tensor.tolist(), name).toEqual(counting(9, 10));
    for (const paged of [sparse.fixed, sparse.extensible]) {
      const around = [2, 299, 139997].map((start) => paged.narrow(0, start, 3).tolist());
      expect(around.flat()).toEqual([-2, 1, -2, -2, 2, -2, -2, -2, 3]);
    }
  });

  test("64 GiB that were hardly written take no memory", () => {
    const { volume, unallocated } = loaded("a.h5", fixture(`indexes-${age}.h5`));
    expect([volume.memory.isEncoded, unallocated.memory.isEncoded]).toEqual([true, true]);
    expect(volume.select(0, 9000).nonzero().tolist()).toEqual([[5, 6]]);
    expect(new Set(unallocated.select(0, 77777).toTypedArray())).toEqual(new Set([2.5]));
  });

  test.each(["records", "packed records", "filled records"])("%s are an object of fields", (name) => {
    const records = lazily(`records-${age}.h5`)[name];
    expect(records.step.memory.isEncoded).toBe(true);
    expect(plainly(records)).toEqual({
      step: ["int32", [3], [0, 1, 2]],
      name: ["", "a", "ab"],
      at: ["float32", [3, 2], [0, 1, 2].map((step) => [step, step / 2])],
      inner: { ok: ["bool", [3], [false, true, false]], kind: ["int16", [3], [1, -1, 1]] },
    });
    expect(records.inner.kind.__attributes__.__enum__).toEqual({ up: 1, down: -1 });
  });

  test("array types, text of any length in records, and the labels of dimensions", () => {
    const { arrays, notes, image, x } = loaded("a.h5", fixture(`records-${age}.h5`));
    expect([arrays.tolist(), notes.text]).toEqual([counting(3, 2), ["é"]]);
    expect(image.__attributes__).toMatchObject({ units: "K", __dimensions__: ["down", "across", null] });
    expect(image.__attributes__.__coordinates__.across).toBe(x);
  });

  test.each(["indexes", "records"])("damaged %s give values or a clean error", (name) => {
    // Every index is read as the file opens, but the long datasets would take a while to decode.
    expectUsedBytesToSurviveDamage(`${name}-${age}.h5`, 100, (root) => ({
      ...root,
      sparse: null,
      unallocated: null,
    }));
  });
});

test("damaged filters give values or a clean error", () => {
  expectToSurviveDamage("a.h5", fixture("filters.h5"), { runs: 100 });
  expectUsedBytesToSurviveDamage("filters.h5", 150);
});

test("where a writer may reuse a chunk's place, a shorter stream there is not taken for it", () => {
  const bytes = deflateSync(Buffer.from(Array.from({ length: 64 }, (_, index) => index)));
  deflateSync(Buffer.alloc(64, 7)).copy(bytes);
  const table = new ChunkTable();
  table.add(0, 0, bytes.length);
  const layout = { name: "x", sizes: [64], dtype: "uint8", chunkSizes: [64], codecs: [["wholeZlib"]] };
  expect(() => fromChunks(Source.ofBuffer(bytes).packedBytes(), table, layout).tolist()).toThrow(
    "something else in its place",
  );
});
