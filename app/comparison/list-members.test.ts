import { expect, test } from "vitest";
import { unread } from "../formats/members.ts";
import { npz } from "../formats/numpy/format.ts";
import { torch } from "../library/torch.ts";
import { MAX_MEMBERS } from "../protocol/data-file.ts";
import { listFile } from "./list-members.ts";

const listMembers = (value) =>
  listFile({ paths: [], format: npz, value, extras: [] }, MAX_MEMBERS).inventory.members;

test("each accessor leads to its member, whatever the keys hold", () => {
  const tensors = [1, 2, 3, 4].map((size) => torch.zeros(size));
  const root = {
    '"]; throw 1; ["': tensors[0],
    "a.b": [{ c: tensors[1] }],
    map: new Map([
      [0.5, tensors[2]],
      ["k", tensors[3]],
    ]),
  };
  const members = listMembers(root);
  expect(members.map(({ name }) => name)).toEqual(['"]; throw 1; ["', "a.b.0.c", "map.0.5", "map.k"]);
  members.forEach(({ accessor, view }, index) => {
    expect(new Function("root", `return root${accessor}`)(root)).toBe(tensors[index]);
    expect(view).toEqual(tensors[index].cdata);
  });
  expect(listMembers([new Set(["x", "y"])])[1].accessor).toBe("[0].values().toArray()[1]");
});

test("plain values are short, and long ones that differ only at the end are told apart", () => {
  const losses = (last: number) => [...Array(1000).fill(0.5), last];
  const [epoch, skipped, first, same, other] = listMembers({
    epoch: 3,
    skipped: unread("it is odd"),
    first: losses(1),
    same: losses(1),
    other: losses(2),
  });
  expect([epoch.text, skipped.text]).toEqual(["3", "Not read, because it is odd"]);
  expect(first.text).toHaveLength(201);
  expect([other.text, same.digest]).toEqual([first.text, first.digest]);
  expect(other.digest).not.toBe(first.digest);
});

test("too many members are refused", () => {
  expect(() => listMembers(Array(MAX_MEMBERS + 1).fill(true))).toThrow("more than the 500,000 members");
});
