// Everything that looks inside a value finds the same members, and only a save or a copy runs a getter.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listFile } from "../comparison/list-members.ts";
import { npz } from "../formats/numpy/format.ts";
import { describeValue } from "../kernel/runtime/display/describe-value.ts";
import { valueTree } from "../kernel/runtime/display/value-tree.ts";
import { structuredClone } from "../kernel/runtime/structured-clone.ts";
import { listMembers } from "../kernel/runtime/variables/members.ts";
import { torch } from "../library/torch.ts";
import { lastingFolder } from "../testing/folder.ts";
import { GETTER, eachMember } from "./members.ts";

const folder = lastingFolder();
const EXTENSIONS = ["pt", "t7", "npz", "safetensors"];
const parameter = (value) => torch.nn.Parameter(torch.full([2], value));
const never = () => expect.unreachable();

function savedAndLoaded(value, extension) {
  const path = join(folder, `members.${extension}`);
  torch.save(value, path);
  return torch.load(path);
}

/** Its members are a, lazy and z. */
function awkward(get) {
  return Object.defineProperties(
    { a: parameter(1), [Symbol("unnamed")]: parameter(7) },
    {
      lazy: { get, enumerable: true },
      hidden: { value: parameter(8) },
      z: { value: parameter(3), enumerable: true },
    },
  );
}

class Holder extends torch.nn.Module {
  constructor(held) {
    super();
    this.held = held;
  }
}

const keysOf = (members) => members.map(([key]) => key);

function expectListedAlike(value) {
  const [listed, members] = [listMembers(value, 10, "", "recent").members, [...eachMember(value)]];
  expect(keysOf(listed)).toEqual(keysOf(members));
  listed.forEach(([, member], place) => expect(member).toBe(members[place][1]));
}

test("those who look list a getter, and do not run it", () => {
  const value = awkward(never);
  const members = [...eachMember(value)];
  expect(keysOf(members)).toEqual(["a", "lazy", "z"]);
  expect(members[1][1]).toBe(GETTER);
  expectListedAlike(value);
  expect(valueTree(value).root.members.shown.map(({ key }) => key)).toEqual(keysOf(members));
  expect(describeValue(value).output.text).toMatch(/^\{\s+a: .*\s+lazy: \[Getter\],\s+z: /);
  expect(keysOf(new Holder(value).namedParameters())).toEqual(["held.a", "held.z"]);
});

test("that holds for a getter in an array, and for one on a module", () => {
  const list = Object.defineProperty([parameter(1)], 1, { get: never, enumerable: true });
  const model = Object.defineProperty(new Holder(list), "lazy", { get: never, enumerable: true });
  expect(keysOf(model.namedParameters())).toEqual(["held.0"]);
  for (const value of [list, model]) {
    expectListedAlike(value);
    expect(valueTree(value).root.members.shown[1].summary).toBe("getter");
  }
});

test("a copy and a comparison have the same members, with the getter's value", () => {
  const value = awkward(() => parameter(2));
  const copy = structuredClone(value);
  expect(Object.keys(copy)).toEqual(["a", "lazy", "z"]);
  expect(copy.lazy.tolist()).toEqual([2, 2]);
  const { members } = listFile({ paths: [], format: npz, value, extras: [] }).inventory;
  expect(members.map(({ name }) => name)).toEqual(["a", "lazy", "z"]);
});

describe.each(EXTENSIONS)("a .%s file", (extension) => {
  test("has the same members, and each save runs a getter once", () => {
    let runs = 0;
    const value = awkward(() => torch.full([2], ++runs));
    for (const round of [1, 2]) {
      const loaded = savedAndLoaded(value, extension);
      expect(Object.keys(loaded).sort()).toEqual(["a", "lazy", "z"]);
      expect([runs, loaded.lazy.tolist()]).toEqual([round, [round, round]]);
    }
  });

  test("holds what a Map really has, as a tree shows it, whatever a subclass iterates", () => {
    class Secretive extends Map {
      *[Symbol.iterator]() {}
    }
    const value = new Secretive([["w", parameter(1)]]);
    expect(keysOf(listMembers(value, 10, "", "recent").members)).toEqual([{ key: "w" }]);
    expect(savedAndLoaded(value, extension).w.tolist()).toEqual([1, 1]);
  });

  test("holds what lies behind a proxy", () => {
    const binding = { get: (map, key) => (typeof map[key] === "function" ? map[key].bind(map) : map[key]) };
    for (const value of [
      new Proxy({ w: parameter(1) }, {}),
      new Proxy(new Map([["w", parameter(1)]]), binding),
    ])
      expect(savedAndLoaded(value, extension).w.tolist()).toEqual([1, 1]);
  });
});
