import { expect, test } from "vitest";
import type { Member } from "../../../app/protocol/data-file.ts";
import { byLayer, isSortedByName } from "../../../app/protocol/file-order.ts";
import { firstFaults, likelySource } from "./first-faults.ts";
import { pooled } from "../../../app/protocol/pooled.ts";

function figuresOf(values: number[], unit = 1) {
  const finite = values.filter(Number.isFinite);
  const mean = finite.reduce((sum, value) => sum + value, 0) / finite.length;
  const squares = finite.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  const countOf = (wanted: number) => values.filter((value) => Object.is(value, wanted)).length;
  return {
    count: values.length,
    min: finite.length > 0 ? { value: Math.min(...finite) * unit, index: [] } : null,
    max: finite.length > 0 ? { value: Math.max(...finite) * unit, index: [] } : null,
    mean: finite.length > 0 ? mean * unit : null,
    deviation: finite.length > 1 ? Math.sqrt(squares / (finite.length - 1)) * unit : null,
    zeroCount: countOf(0),
    nanCount: countOf(NaN),
    positiveInfinityCount: countOf(Infinity),
    negativeInfinityCount: countOf(-Infinity),
  };
}

const tensor = (name: string, dtype = "float32") => ({ name, accessor: name, view: { dtype } }) as Member;

test.each([1, 1e-300, 1e306])("a group's figures are those of all its elements, in units of %d", (unit) => {
  const parts = [[1, 2, NaN, 0], [], [70], [-Infinity, Infinity], [-3, 0.5, 9]];
  const [found, wanted] = [pooled(parts.map((part) => figuresOf(part, unit))), figuresOf(parts.flat(), unit)];
  expect(found).toEqual({ ...wanted, mean: found.mean, deviation: found.deviation });
  expect(found.mean! / wanted.mean!).toBeCloseTo(1, 14);
  expect(found.deviation! / wanted.deviation!).toBeCloseTo(1, 14);
});

test("a group with no finite element has no range", () => {
  expect(pooled([figuresOf([NaN])])).toEqual(figuresOf([NaN]));
});

test("a NaN is the first only once every earlier member that could hold one has been read", () => {
  const fill = { ...tensor("fill"), isAttribute: true } as const;
  const members = [
    tensor("ids", "int64"),
    fill,
    ...["mask", "slow", "up", "act", "later"].map((name) => tensor(name)),
  ];
  const known = { fill: [NaN], mask: [-Infinity], up: [Infinity], act: [NaN, Infinity] };
  const faultsWith = (slow) =>
    firstFaults(members, (id) => (id === "slow" ? slow : known[id] && { value: figuresOf(known[id]) })).map(
      ({ kind, member, pendingCount, failedCount }) =>
        `${kind.value} ${member.name} ${pendingCount} ${failedCount}`,
    );
  expect(faultsWith(undefined)).toEqual(["Infinity up 1 0", "NaN act 1 0"]);
  expect(faultsWith({ value: figuresOf([NaN]), isStale: true })).toEqual(["Infinity up 1 0", "NaN act 1 0"]);
  expect(faultsWith({ error: "damaged" })).toEqual(["Infinity up 0 1", "NaN act 0 1"]);
  expect(faultsWith({ value: figuresOf([NaN]) })).toEqual(["NaN slow 0 0", "Infinity up 0 0"]);
});

test("names that safetensors has sorted, type by type, are not taken for the order of saving", () => {
  const members = [tensor("z", "int64"), tensor("h.10"), tensor("h.2")];
  expect(isSortedByName({ format: ".safetensors", members })).toBe(true);
  expect(isSortedByName({ format: ".safetensors", members: members.toReversed() })).toBe(false);
  expect(isSortedByName({ format: ".pt", members })).toBe(false);
});

test("nor are those of a folder that is listed by name, unless they start with numbers", () => {
  const isSorted = (...names: string[]) =>
    isSortedByName({ format: "a folder of .npy", members: names.map((name) => tensor(name)) });
  expect(isSorted("head", "layers.2.act", "layers.2", "layers.2.up", "layers.10")).toBe(true);
  expect(isSorted("layers.2.up", "layers.2.act", "head")).toBe(false);
  expect(isSorted("9_up", "10_act")).toBe(false);
});

test("without an order, the likely source is in the first layer, where the fault has spread least", () => {
  const names = [
    "wte",
    "encoder.2.act",
    "encoder.2.up",
    "encoder.2",
    "encoder.10.up",
    "decoder.0",
    "a_norm",
    "head",
  ];
  const members = byLayer(names.toSorted().map((name) => tensor(name)));
  expect(members.map(({ name }) => name)).toEqual(names);
  const known = { wte: [1], "encoder.2.up": [NaN, 1], "encoder.10.up": [NaN, 1, 1] };
  const find = (id: string) => ({ value: figuresOf(known[id] ?? [NaN]) });
  expect(likelySource(firstFaults(members, find)[0], members, find).member.name).toBe("encoder.2.up");
});
