// Outside `load`, nothing is decoded early, so each tensor here is encoded however small it is.
import { crc32, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { readTile } from "../../torch/inspect.ts";
import { scanDifference, findNonFinite, scanOverview, scanStatistics } from "../../torch/inspect-scans.ts";
import { addon } from "../../torch/native/addon.ts";
import { add, mul } from "../../torch/operations/arithmetic.ts";
import { eq } from "../../torch/operations/comparison.ts";
import { to } from "../../torch/operations/conversion.ts";
import { sqrt } from "../../torch/operations/arithmetic.ts";
import { where } from "../../torch/operations/ternary.ts";
import { viewOf } from "../../torch/tensor.ts";
import { inner } from "../../torch/testing/fusion.ts";
import { ROUNDS, Rng } from "../../torch/testing/fuzzing/rng.ts";
import { Source } from "../io/source.ts";
import { withStoredAs } from "../stored-as.ts";
import { fromBytes, fromCodes } from "./blocks.ts";
import { inflated } from "./inflate.ts";
import { fromSparse, joined } from "./joined.ts";
import { computed } from "./lazy.ts";
import { bytesIn, chunked, unwritten } from "./testing/chunked.ts";

const expectSame = (found, expected, note?) => {
  expect(found.shape, note).toEqual(expected.shape);
  expect(bytesIn(found.clone()).equals(bytesIn(expected)), note).toBe(true);
};
const whole = (sizes, dtype, below = 50) => torch.randint(0, below, sizes).to(dtype);

/** A change of view that suits a tensor of this shape. */
function someView(rng, { shape }) {
  const dim = rng.whole(0, shape.length - 1);
  const [start, step] = [rng.whole(0, shape[dim] - 1), rng.whole(1, 4)];
  const length = rng.whole(1, Math.ceil((shape[dim] - start) / step));
  const order = rng.shuffled([...shape.keys()]);
  const stepped = (x, by, first) =>
    viewOf(
      x,
      x.sizes.with(dim, length),
      x.strides.with(dim, by * x.strides[dim]),
      x.offset + first * x.strides[dim],
    );
  return rng.pick([
    (x) => stepped(x, step, start),
    (x) => stepped(x, -step, start + (length - 1) * step),
    (x) => x.permute(order),
    (x) => (x.ndim > 1 ? x.select(dim, start) : x),
    (x) => (x.isContiguous() ? x.flatten() : x),
    (x) => (x.isContiguous() ? x.reshape([...shape].reverse()) : x),
    (x) => (x.isContiguous() ? x.flatten().view("uint8") : x),
    (x) => (x.ndim > 1 ? x.diagonal(0, 0, -1) : x),
    (x) => x.unfold(dim, length, step),
    (x) => x.unsqueeze(0).expand([2, ...shape]),
  ]);
}

// It comes first, while the peak of memory is still low.
test("a question about every element makes no mask", () => {
  const x = unwritten([256, 1024, 1024], [1, 1024, 1024], "uint16");
  const before = process.resourceUsage().maxRSS;
  expect([inner(x, "isnan").any(), inner(x, "gt", 5).any(), x.equal(x), x.allclose(x)]).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(process.resourceUsage().maxRSS - before).toBeLessThan(200 << 10);
});

test("any view of any chunks has the elements of that view in memory", async () => {
  const rng = new Rng("encoded views");
  torch.manualSeed(1);
  for (let round = 0; round < 400 * ROUNDS; round++) {
    const sizes = rng.list(rng.whole(1, 4), () => rng.whole(1, 9));
    const chunkSizes = sizes.map((size) => rng.whole(1, size + 1));
    let plain = whole(sizes, rng.pick(["uint8", "int16", "float32", "float64"]));
    let encoded = chunked(plain, chunkSizes, { isTrimmed: rng.chance(0.5) });
    for (let change = rng.whole(0, 4); change > 0; change--) {
      const view = someView(rng, plain);
      [plain, encoded] = [view(plain), view(encoded)];
    }
    const note = JSON.stringify([sizes, chunkSizes, plain.cdata]);
    const dim = rng.whole(0, plain.ndim - 1);
    const picks = torch.randint(0, plain.size(dim), [3]);
    const uses = [
      (x) => x,
      (x) => x.double(),
      (x) => x.mul(2.5),
      (x) => x.sum(dim),
      (x) => x.argmax(dim),
      (x) => x.argmin(),
      (x) => x.indexSelect(dim, picks),
      (x) => x.sort(dim).values,
    ];
    for (const use of uses) expectSame(use(encoded), use(plain), `${use} ${note}`);
    expect(await readTile(encoded.cdata), note).toEqual(await readTile(plain.cdata));
    expect(encoded.memory.isEncoded).toBe(true);
  }
});

describe("a tensor of many pieces", () => {
  torch.manualSeed(2);
  const plain = whole([70, 300, 500], "float32", 1000);
  plain.select(0, 66).select(0, 299).narrow(0, 3, 1).fill_(-1);
  const layouts = [
    [1, 300, 500],
    [32, 64, 64],
    [70, 16, 16],
    [70, 300, 260],
  ];

  test.each(layouts)(
    "reductions, fused work and scans over chunks of %i x %i x %i",
    async (...chunkSizes) => {
      const encoded = chunked(plain, chunkSizes);
      const uses = [
        (x) => x.sum({ dtype: "float64" }),
        (x) => x.amax(0),
        (x) => x.argmax(0),
        (x) => x.argmax(),
        (x) => x.permute([2, 0, 1]).argmin(),
        (x) => x.permute([2, 0, 1]).argmax(1),
        (x) => x.reshape([70, -1]).argmax(1),
        (x) => x.sum([0, 2], { dtype: "int64" }),
        (x) => x.long(),
        (x) => inner(x, "mul", 2).amax([0, 2]),
        (x) => inner(x.permute([2, 1, 0]), "neg").argmax(),
        (x) => x.flatten().argmin(),
        (x) => x.reshape([-1, 4]).argmax(1),
        (x) => x.histc(7),
        (x) => x.get(x.lt(2)),
        (x) => x.get(torch.slice(), plain.select(0, 0).gt(990)),
        (x) => x.get(torch.slice(), plain.select(0, 0).gt(10)),
        (x) => torch.nn.functional.embedding(torch.tensor([[9, 20_000]]).long(), x.view([-1, 500])),
        (x) => x.norm(1, 1),
        (x) => x.narrow(0, 5, 60).sub(x.select(0, 1)),
        (x) => x.flatten().indexSelect(0, torch.tensor([5, 10_000_000, 77]).long()),
      ];
      for (const use of uses) expectSame(use(encoded), use(plain), String(use));
      expect(encoded.std(0).allclose(plain.std(0))).toBe(true);

      const [found, expected] = [
        await scanStatistics(encoded.cdata).result,
        await scanStatistics(plain.cdata).result,
      ];
      expect(found).toEqual({
        ...expected,
        mean: expect.closeTo(expected.mean, 6),
        deviation: expect.closeTo(expected.deviation, 6),
      });
      const overviewOf = (x) => scanOverview(x.cdata, [7, 50, 90]).result;
      expect((await overviewOf(encoded)).min).toEqual((await overviewOf(plain)).min);
      const against = (x) =>
        scanDifference({ ...x.cdata, minus: plain.cdata }, { absolute: 0, relative: 0 }).result;
      expect(await against(encoded)).toEqual(await against(plain));
      const roots = computed(() => sqrt(encoded));
      expect(await findNonFinite(roots.cdata, null).result).toEqual([66, 299, 3]);
    },
  );
});

describe("a tensor larger than memory", () => {
  const huge = () => unwritten([1 << 20, 1024, 1024], [1, 1024, 1024]);

  test("gives slices and picks", () => {
    expect(huge().select(0, 77).sum().item()).toBe(0);
    expect(huge().indexSelect(0, torch.tensor([3, 1_000_000]).long()).shape).toEqual([2, 1024, 1024]);
    expect(String(huge())).toContain("0");
  });

  test("says why an operation or a write does not fit, and is none the worse", () => {
    const x = huge();
    expect(() =>
      x
        .flatten()
        .view([-1, 2])
        .t()
        .mm(x.flatten().view([-1, 2])),
    ).toThrow(/decoded at once, which does not fit/);
    expect(() => x.select(0, 0).fill_(1)).toThrow(
      /a write gives this tensor a decoded copy of all its 4.*clone a slice/,
    );
    expect(x.select(0, 0).max().item()).toBe(0);
  });
});

test("a pass holds no more than the cache", () => {
  const frame = deflateSync(Buffer.alloc(4 << 20, 1), { level: 1 });
  const x = chunked(torch.zeros(1, { dtype: "uint8" }).expand([100, 4 << 20]), [1, 4 << 20], {
    alter: () => frame,
  });
  const before = addon.liveBytes();
  expect(x.narrow(1, 1, 4e6).sum().item()).toBe(4e8);
  expect(addon.liveBytes() - before).toBeLessThanOrEqual(192 << 20);
  // One that finishes with each chunk leaves almost none there.
  expect(
    x
      .narrow(1, 1, (4 << 20) - 1)
      .max()
      .item(),
  ).toBe(1);
  expect(addon.liveBytes() - before).toBeLessThanOrEqual(32 << 20);
});

test("a write makes a private copy, which views share", () => {
  const x = chunked(torch.arange(6).view([2, 3]), [1, 2]);
  const [row, derived] = [x.select(0, 1), computed(() => add(x, 1))];
  x.select(1, 0).fill_(9);
  expect([x.memory.isEncoded, row.tolist()]).toEqual([false, [9, 4, 5]]);
  expect(derived.tolist()).toEqual([
    [1, 2, 3],
    [4, 5, 6],
  ]);
  expect(chunked(torch.arange(3), [2]).storage().resize_(4).tolist()).toEqual([0, 1, 2, 0]);
});

test("a damaged or missing chunk is named, and the others can be read", async () => {
  const plain = whole([4, 6], "int32");
  const alter = (bytes, number) =>
    number === 3
      ? bytes.subarray(0, -6)
      : number === 1
        ? null
        : number === 2
          ? deflateSync(Buffer.alloc(3))
          : bytes;
  const x = chunked(plain, [2, 3], { alter });
  const corner = (row, column) => x.narrow(0, row, 2).narrow(1, column, 3);
  expectSame(corner(0, 0), plain.narrow(0, 0, 2).narrow(1, 0, 3));
  expect(() => corner(0, 3).sum()).toThrow("chunk [0, 1] of the sample is damaged: it is missing");
  expect(() => corner(2, 0).tolist()).toThrow(
    "chunk [1, 0] of the sample is damaged: it holds 3 bytes, where its shape needs 24",
  );
  await expect(scanStatistics(corner(2, 3).cdata).result).rejects.toThrow(
    "chunk [1, 1] of the sample is damaged: it is cut short",
  );
  expect(
    chunked(plain, [2, 3], { alter, fill: torch.tensor(7) })
      .select(0, 0)
      .narrow(0, 3, 3)
      .tolist(),
  ).toEqual([7, 7, 7]);
});

describe("a deflate stream", () => {
  const plain = torch.arange(18e6).int();
  const bytes = bytesIn(plain);
  const raw = deflateRawSync(bytes, { level: 1 });
  const open = (packed, stream) =>
    inflated(Source.ofBuffer(packed), { size: bytes.length, name: "the sample", ...stream }).readTensor(
      0,
      [18e6],
      "int32",
      "it",
    );

  test("can be read in any order", () => {
    const x = open(raw, { wrapper: "deflate", checksum: crc32(bytes) });
    for (const at of [17e6, 5, 9e6, 8.4e6, 18e6 - 2])
      expect(x.narrow(0, at, 2).tolist()).toEqual([at, at + 1]);
    expect(x.equal(plain)).toBe(true);
  });

  test("may be several gzip members", () => {
    const members = [bytes.subarray(0, 1001), bytes.subarray(1001)].map((part) =>
      gzipSync(part, { level: 1 }),
    );
    expect(open(Buffer.concat([...members, Buffer.alloc(9)]), { wrapper: "gzip" }).equal(plain)).toBe(true);
  });

  test("is refused from the moment that its checksum is found wrong", () => {
    const x = open(raw, { wrapper: "deflate", checksum: 5 });
    expect(() => x.max()).toThrow("the sample is damaged: its checksum is wrong");
    expect(() => x.narrow(0, 0, 1).tolist()).toThrow("its checksum is wrong");
  });

  test("that is cut short can still be read up to there", () => {
    const x = open(raw.subarray(0, -99), { wrapper: "deflate" });
    expect(() => x.max()).toThrow("it is cut short");
    expect(x.narrow(0, 7, 1).tolist()).toEqual([7]);
  });
});

test("encodings compose, and nothing is computed until it is read", () => {
  const packed = chunked(torch.tensor([0, 1, 255, 254, 1, 0, 0, 9], { dtype: "uint8" }), [3]);
  const stored = fromBytes(packed, [2, 2], "int16", true);
  expect(stored.tolist()).toEqual([
    [1, -2],
    [256, 9],
  ]);
  const scales = torch.tensor([[0.5], [2]]);
  const x = computed(() => where(eq(stored, 9), NaN, add(mul(to(stored, "float32"), scales), 1)));
  expect([x.memory.isEncoded, x.tolist()]).toEqual([
    true,
    [
      [1.5, 0],
      [513, NaN],
    ],
  ]);
  const huge = unwritten([1 << 20, 1 << 20], [64, 64], "uint16");
  expect(
    computed(() => where(eq(huge, 1), NaN, add(to(huge, "float32"), 2)))
      .select(0, 5)
      .mean()
      .item(),
  ).toBe(2);
});

test("codes, fields, parts and sparse entries", () => {
  const bytes = torch.tensor([0x21, 0x03, 0x54, 0x06], { dtype: "uint8" });
  const table = torch.arange(16).mul(10);
  expect(fromCodes(bytes, [2, 3], table).tolist()).toEqual([
    [10, 20, 30],
    [40, 50, 60],
  ]);
  expect(fromCodes(bytes, [8], table, true).narrow(0, 1, 3).tolist()).toEqual([10, 0, 30]);
  const records = torch.arange(10).to("uint8").view([2, 5]);
  expect(fromBytes(records.narrow(1, 1, 2), [2], "uint16").tolist()).toEqual([0x201, 0x706]);
  const parts = [
    { tensor: chunked(torch.ones(2, 2), [1, 2]), start: [0, 0] },
    { tensor: torch.full([2, 1], 2.5).t(), start: [2, 1] },
  ];
  expect(joined([3, 3], "float64", parts, -1).tolist()).toEqual([
    [1, 1, -1],
    [1, 1, -1],
    [-1, 2.5, 2.5],
  ]);
  const sparse = fromSparse([1e6, 1e6], torch.tensor([3, 5e6 + 1]).long(), torch.tensor([1.5, 2]));
  expect([sparse.select(0, 5).sum().item(), sparse.select(0, 0).narrow(0, 2, 2).tolist()]).toEqual([
    2,
    [0, 1.5],
  ]);
});

test("storedAs describes the whole tensor until it is written, and its parts are copies", () => {
  const codes = torch.tensor([1, 2], { dtype: "uint8" });
  const x = withStoredAs(
    computed(() => mul(to(codes, "float32"), 2)),
    { type: "twice", bytes: 2, parts: () => ({ codes }) },
  );
  const { parts, ...rest } = torch.storedAs(x);
  expect([rest, parts.codes.tolist()]).toEqual([{ type: "twice", bytes: 2 }, [1, 2]]);
  parts.codes.zero_();
  expect([x.tolist(), torch.storedAs(x.narrow(0, 0, 1))]).toEqual([[2, 4], null]);
  expect(torch.storedAs(x.add_(1))).toBe(null);
});
