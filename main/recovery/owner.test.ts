import { expect, test, vi } from "vitest";
import { isAbandoned, ownedName } from "./owner.ts";

const system = vi.hoisted(() => ({ name: "", id: "" }));
vi.mock("node:os", () => ({ hostname: () => system.name }));
vi.mock("node:fs", async (original) => {
  const { readFileSync } = await original();
  return { readFileSync: (path, as) => (path.endsWith("machine-id") ? system.id : readFileSync(path, as)) };
});

const [ID, OTHER_ID] = ["a", "b"].map((digit) => `${digit.repeat(32)}\n`);

test.each([
  ["a machine that has been renamed", { name: "home", id: ID }, { name: "cafe", id: ID }, true],
  ["another machine of that name", { name: "home", id: ID }, { name: "home", id: OTHER_ID }, false],
  ["a machine that knew only its name", { name: "home", id: "" }, { name: "home", id: ID }, true],
  ["another machine without an id", { name: "home", id: "" }, { name: "cafe", id: "" }, false],
])("whether an ended process's journal is taken by %s", (_name, writer, reader, isTaken) => {
  Object.assign(system, writer);
  const name = ownedName().split("-").with(2, "earlier").join("-");
  Object.assign(system, reader);
  expect(isAbandoned(name)).toBe(isTaken);
});
