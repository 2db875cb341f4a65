import { describe, expect, test } from "vitest";
import { describeTensor } from "../display/describe-tensor.ts";
import { evenCoordinates, withLabels } from "../formats/labels.ts";
import { withHidden } from "../formats/members.ts";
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
  expect(labelsOf(x.transpose(0, 1))).toBeUndefined();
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
