import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeTensor } from "../display/describe-tensor.ts";
import { evenCoordinates, withLabels } from "../formats/labels.ts";
import { withHidden } from "../formats/members.ts";
import { viewOf } from "../torch/tensor.ts";
import { torch } from "./torch.ts";

const labelsOf = (tensor) => describeTensor(tensor).labels;
const textsOf = (tensor) =>
  labelsOf(tensor).dimensions.map(({ name, coordinates }) => [name, coordinates?.texts]);
const square = () =>
  torch.label(torch.zeros(2, 2), { coords: { query: ["a", "b"], key: ["c", "d"] }, units: "K" });

test("names, coordinates, units and attributes reach the window", () => {
  const time = torch.label(torch.arange(3), {
    units: "days since 2000-01-01",
    attrs: { calendar: "noleap" },
  });
  const attrs = { source: { model: "a\nb", levels: [1, 2] }, affine: torch.eye(2) };
  const x = torch.label(torch.zeros(3, 4, 2), {
    dims: ["time", null, "side"],
    coords: { time, side: ["L", "R"] },
    units: "K",
    attrs,
  });
  expect(labelsOf(x)).toMatchObject({
    dimensions: [
      {
        name: "time",
        coordinates: { kind: "vector", view: { shape: [3] } },
        units: "days since 2000-01-01",
        calendar: "noleap",
      },
      {},
      { name: "side", coordinates: { texts: ["L", "R"] } },
    ],
    units: "K",
    attributes: [
      ["affine", "[[1, 0],\n [0, 1]]"],
      ["units", "K"],
      ["source.model", "a\nb"],
      ["source.levels", "[1, 2]"],
    ],
  });
  time.add_(1);
  expect(x.__attributes__.__coordinates__.time.tolist().map(Number)).toEqual([0, 1, 2]);
  expect(labelsOf(x.neg())).toBeUndefined();
});

test("a later call keeps what it does not give, under any new name", () => {
  const x = torch.label(square(), { dims: ["key", "query"] });
  expect(textsOf(x)).toEqual([
    ["key", ["a", "b"]],
    ["query", ["c", "d"]],
  ]);
  torch.label(x, { coords: { key: ["e", "f"] } });
  expect(textsOf(x)).toEqual([
    ["key", ["e", "f"]],
    ["query", ["c", "d"]],
  ]);
  expect(textsOf(torch.label(x, { dims: ["token", "token"] }))).toEqual([
    ["token", undefined],
    ["token", undefined],
  ]);
  expect(labelsOf(x).units).toBe("K");
});

test.each([
  [{ dims: ["a"] }, "dims has 1 name, but float64 [2, 3] has 2 dimensions"],
  [
    { dims: ["a", "b"], coords: { b: ["x", "y"] } },
    '"b" has 2 coordinates, but dimension 1 of float64 [2, 3] has size 3',
  ],
  [{ dims: ["a", "a"], coords: { a: [1, 2] } }, "dimension 1"],
  [{ dims: ["a", "b"], coords: { c: [1] } }, 'coords has "c", but the dimensions are named ["a","b"]'],
  [{ coords: { a: [1, 2] } }, "give dims"],
  [{ dims: ["a", "b"], coords: { a: [1, "x"] } }, 'the coords of "a" to be a list'],
  [{ names: ["a", "b"] }, 'unknown option "names"'],
])("%j is refused, and changes nothing", (options, message) => {
  const x = torch.zeros([2, 3], { dtype: "float64" });
  expect(() => torch.label(x, options)).toThrow(message);
  expect(labelsOf(x)).toBeUndefined();
});

test("even coordinates and long lists of texts are not sent", () => {
  const x = torch.zeros(1).expand(1e9, 600);
  withLabels(x, { dimensions: ["t", "token"], coordinates: [["t", evenCoordinates(1e9, 2, 0.5, "s")]] });
  torch.label(x, { coords: { token: Array.from({ length: 600 }, (_, index) => `t${index}`) } });
  expect(labelsOf(x).dimensions).toMatchObject([
    { coordinates: { kind: "even", start: 2, step: 0.5 }, units: "s" },
    { coordinates: { kind: "text-rows", view: { shape: [600, 4], dtype: "uint16" } } },
  ]);
});

test("describing runs no getter of the user's", () => {
  const x = square();
  const get = () => expect.unreachable();
  Object.defineProperty(x.__attributes__.__coordinates__, "key", { get });
  Object.defineProperty(x.__attributes__, "note", { get, enumerable: true });
  expect(textsOf(x)).toEqual([
    ["query", ["a", "b"]],
    ["key", undefined],
  ]);
});

describe("a view", () => {
  test("has the labels of the indices that it shows", () => {
    const x = torch.label(torch.zeros(12).reshape(2, 3, 2), {
      coords: { head: ["h0", "h1"], query: ["a", "b", "c"], key: ["d", "e"] },
      units: "K",
    });
    expect(textsOf(x.select(0, 1).t().narrow(1, 1, 2))).toEqual([
      ["key", ["d", "e"]],
      ["query", ["b", "c"]],
    ]);
    expect(textsOf(x.narrow(0, 1, 1))[0]).toEqual(["head", ["h1"]]);
    expect(labelsOf(x.reshape(3, 2, 2))).toMatchObject({ dimensions: [{}, {}, {}], units: "K" });
    expect(textsOf(x.reshape(3, 2, 2)).flat()).toEqual(Array(6).fill(undefined));
    expect(labelsOf(square().diagonal()).dimensions).toEqual([{}]);
    expect(labelsOf(x.view("int64"))).toBeUndefined();
    const table = withHidden(torch.zeros(2, 3), "columns", ["a", "b", "c"]);
    expect(textsOf(table.narrow(1, 1, 2))[1]).toEqual([undefined, ["b", "c"]]);
  });

  test("has its part of even coordinates and of a vector", () => {
    const x = torch.zeros(9, 4);
    withLabels(x, { dimensions: ["t", "z"], coordinates: [["t", evenCoordinates(9, 2, 0.5, "s")]] });
    torch.label(x, { coords: { z: [5, 6, 7, 9] } });
    expect(labelsOf(viewOf(x, [3, 2], [-8, 2], 33)).dimensions).toMatchObject([
      { coordinates: { start: 6, step: -1 }, units: "s" },
      { coordinates: { view: { offset: 1, shape: [2], strides: [2] } } },
    ]);
  });

  test("with any strides has no label that is not its elements'", () => {
    const dim = fc.record({
      size: fc.integer({ min: 1, max: 3 }),
      stride: fc.integer({ min: -13, max: 13 }),
    });
    const layout = fc.record({
      offset: fc.integer({ min: 80, max: 100 }),
      dims: fc.array(dim, { maxLength: 3 }),
    });
    const places = torch.arange(200);
    const viewAt = (tensor, { offset, dims }) =>
      viewOf(
        tensor,
        dims.map(({ size }) => size),
        dims.map(({ stride }) => stride),
        offset,
      );
    let checked = 0;
    fc.assert(
      fc.property(layout, layout, (outer, inner) => {
        const whole = viewAt(places, outer);
        const coords = Object.fromEntries(
          outer.dims.map(({ size }, dim) => [dim, Array.from({ length: size }, (_, at) => String(at))]),
        );
        // Steps of the whole's own strides are the ones that may have labels.
        const dims = inner.dims.map(({ size, stride }) => ({
          size,
          stride: stride % 2 ? stride : (outer.dims.at(stride / 4)?.stride ?? 0),
        }));
        const view = viewAt(torch.label(whole, { coords }), { offset: outer.offset, dims });
        textsOf(view).forEach(([name, texts = []], own) =>
          texts.forEach((text, at) => {
            checked++;
            const [shown, meant] = [view.select(own, at), whole.select(Number(name), Number(text))];
            expect(meant.flatten().tolist()).toEqual(expect.arrayContaining(shown.flatten().tolist()));
          }),
        );
      }),
      { numRuns: 3000 },
    );
    expect(checked).toBeGreaterThan(50);
  });
});

describe("after a change of shape in place", () => {
  test("labels go with their dimensions", () => {
    const x = square().t_();
    expect(textsOf(x)).toEqual([
      ["key", ["c", "d"]],
      ["query", ["a", "b"]],
    ]);
    expect(x.unsqueeze_(1).__attributes__.__dimensions__).toEqual(["key", null, "query"]);
  });

  test("or are dropped, even where the new shape would fit them", () => {
    const x = square().resize_(4).resize_(2, 2);
    expect(labelsOf(x)).toMatchObject({ dimensions: [{}, {}], units: "K" });
    const table = withHidden(torch.zeros(2, 2), "columns", ["a", "b"]);
    expect(table.resize_(3, 2).resize_(2, 2).columns).toEqual(["a", "b"]);
    expect(table.t_().columns).toBeUndefined();
  });
});
