// Quantised and sparse tensors, and small floats.
import { unzipSync, zipSync } from "fflate";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { compareFiles } from "../../comparison/checkpoints.ts";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { fixture, loaded, plainly, saved } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { membersInPython } from "../testing/pickles.ts";
import { readWholeFile } from "../whole-file.ts";

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
beforeEach(() => void warnings.mockClear());

const load = () => loaded("stored.pt", fixture("stored.pt"));
const again = (name, value) => (saved(name, value), torch.load(name));
const typeOf = (x) => torch.storedAs(x)?.type;

/** Adding zero makes minus zero plain, as PyTorch's `to_dense` does. */
const numbersOf = (x) => [x.dtype, x.shape, (x.dtype === "complex64" ? x : x.add(0)).tolist()];

describe.each([
  ["decoded at once", load, false],
  ["decoded on demand", () => withNothingEager(load), true],
])("%s", (_, read, isEncoded) => {
  test("each has exactly the numbers that PyTorch gives, and says how it is stored", () => {
    const { stored, numbers } = read();
    expect(Object.keys(stored)).toHaveLength(17);
    for (const [name, x] of Object.entries(stored)) {
      expect([name, typeOf(x), x.memory.isEncoded && isEncoded]).toEqual([
        name,
        name.split(" ")[0],
        isEncoded,
      ]);
      expect([name, ...numbersOf(x)]).toEqual([name, ...numbersOf(numbers[name])]);
    }
  });

  test("all are saved as PyTorch wrote them, even those that are not read", () => {
    const file = read();
    file.stored.qint8.sum();
    expect(membersInPython(saved("out.pt", file))).toEqual(membersInPython(fixture("stored.pt")));
  });

  test("one that was written to or sliced is saved as its numbers", () => {
    const { qint8, sparse_csr: csr, float8_e8m0fnu: scales } = read().stored;
    const value = { written: qint8.add_(1), sliced: csr.get(1), floats: scales.mul_(3) };
    const result = again("out.pt", value);
    expect([plainly(result), Object.values(result).map(torch.storedAs)]).toEqual([
      plainly(value),
      [null, null, null],
    ]);
  });
});

test("the parts have PyTorch's names", () => {
  const { stored, linear, huge } = load();
  const partsOf = (x) => Object.keys(torch.storedAs(x).parts).join(" ");
  expect([stored["quint4x2 by row"], stored.sparse_bsr, stored.sparse_csc].map(partsOf)).toEqual([
    "int_repr scale zero_point axis",
    "crow_indices col_indices values",
    "ccol_indices row_indices values",
  ]);
  const { int_repr: integers, scale, zero_point: zero } = torch.storedAs(stored.qint8).parts;
  expect([integers.dtype, scale.item(), zero.item()]).toEqual(["int8", 0.3, 2]);
  expect(typeOf(linear["0._packed_params._packed_params"][0])).toBe("qint8");
  expect([torch.storedAs(stored.quint4x2).bytes, torch.storedAs(huge).bytes]).toEqual([8 + 16, 16 + 4]);
});

test("a format with no such type gets the numbers", () => {
  const { qint8, sparse_csc: csc, float8_e5m2fnuz: floats } = load().stored;
  const result = again("out.safetensors", { qint8, csc, floats });
  expect(plainly(result)).toEqual(plainly({ qint8, csc, floats }));
  expect(Object.values(result).map(typeOf)).toEqual([undefined, undefined, "float8_e5m2fnuz"]);
});

test("a huge sparse tensor opens, and is not saved with its zeros", () => {
  const { huge } = load();
  expect([huge.shape, huge.get(1, 2), huge.get(-1, -1)]).toEqual([[1e7, 1e7], 7, 0]);
  for (const name of ["out.safetensors", "out.npz", "out.t7"])
    expect(() => torch.save({ huge }, name)).toThrow(/"huge" is sparse, .* 400,000 GB, .*storedAs/);
  expect(() => torch.save(huge.narrow(0, 1, 9e6), "out.pt")).toThrow("the value is sparse");
  expect(again("out.npy", huge.narrow(0, 1, 1).narrow(1, 0, 3)).tolist()).toEqual([[0, 0, 7]]);
});

test("one whose numbers cannot be had is unread, and shows its parts", () => {
  const [vast, view] = load().unread;
  expect([vast.__unread__, vast.values.tolist(), view.__unread__]).toEqual([
    expect.stringContaining("2^48 elements"),
    [7],
    expect.stringContaining("a view of a quint4x2 tensor"),
  ]);
});

/** The archive of one tensor, after an edit of its entries. */
function edited(x, edit) {
  const entries = unzipSync(saved("one.pt", { x }));
  edit(entries);
  return zipSync(entries, { level: 0 });
}

test("an index that is out of range leaves its tensor unread", () => {
  const bytes = edited(
    load().stored["sparse_coo uncoalesced"],
    (entries) => (entries["archive/data/0"][0] = 3),
  );
  expect(loaded("bad.pt", bytes).x.__unread__).toBe("it is sparse, and has the index 3 for a size of 3");
  expect(warnings.mock.lastCall[0]).toContain('"x" was not read');
});

test("a comparison tells apart tensors that differ only in how they are stored", async () => {
  const { stored } = load();
  const differences = async (...files) => {
    const opened = files.map((bytes, side) => {
      loaded(`${side}.pt`, bytes);
      return readWholeFile(`${side}.pt`, {}, { needsTensor: false });
    });
    return (await compareFiles(...opened)).flatMap(({ name, verdicts }) =>
      verdicts[0] === "same" ? [] : name,
    );
  };
  const alone = (x) => saved("one.pt", { x });
  expect(await differences(alone(stored.qint8), alone(stored.qint8))).toEqual([]);
  for (const x of [stored.qint8, stored.sparse_csr, stored.float8_e8m0fnu])
    expect(await differences(alone(x), alone(x.clone()))).toContain("x");
  expect(await differences(alone(stored.sparse_csr), alone(stored.sparse_csc))).toContain("x");
  // Two entries at one place, in the other order.
  const twice = stored["sparse_coo uncoalesced"];
  const swapped = edited(twice, ({ "archive/data/1": values }) => {
    const first = values.slice(0, 8);
    values.copyWithin(0, 16).set(first, 16);
  });
  expect(await differences(alone(twice), swapped)).toEqual(["(x as stored).values"]);
});

test("damage to the pickle or to the indices is survived", () => {
  const entries = unzipSync(saved("one.pt", load().stored));
  const pack = (changed) => zipSync({ ...entries, ...changed }, { level: 0 });
  expectToSurviveDamage("stored.pt", entries["archive/data.pkl"], {
    pack: (bytes) => pack({ "archive/data.pkl": bytes }),
    runs: 150,
  });
  const names = Object.keys(entries).filter((name) => name.includes("/data/"));
  const spread = (bytes, end = 0) =>
    names.map((name) => [name, bytes.subarray(end, (end += entries[name].length))]);
  expectToSurviveDamage("stored.pt", Buffer.concat(names.map((name) => entries[name])), {
    pack: (bytes) => pack(Object.fromEntries(spread(bytes))),
    runs: 100,
  });
});
