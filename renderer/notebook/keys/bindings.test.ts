import { expect, test } from "vitest";
import { ALL_NOTEBOOK_COMMANDS, cellKeysOf, createKeyReader } from "./bindings.ts";

function commands(presses, commandMode = true) {
  const read = createKeyReader();
  return presses.map((press) => read({ timeStamp: 0, ...press }, commandMode));
}

test("no keys have two commands", () => {
  const keys = ALL_NOTEBOOK_COMMANDS.flatMap(cellKeysOf);
  expect(keys).toEqual([...new Set(keys)]);
});

test("D D takes two quick presses of their own", () => {
  const d = { key: "d" };
  expect(commands([d, d, d])).toEqual([undefined, "deleteCell", undefined]);
  for (const presses of [
    [d, { ...d, repeat: true }],
    [d, { ...d, timeStamp: 5000 }],
    [d, { key: "j" }, d],
  ])
    expect(commands(presses)).not.toContain("deleteCell");
});

test("keys work on other layouts, and single ones only in command mode", () => {
  const presses = [
    { key: "ф", code: "KeyA" },
    { key: "1", shiftKey: true },
    { key: "_", ctrlKey: true, shiftKey: true },
  ];
  expect(commands(presses)).toEqual(["insertAbove", "toHeading1", "splitCell"]);
  expect(commands(presses, false)).toEqual([undefined, undefined, "splitCell"]);
});
