import { constants } from "node:os";
import { expect, test } from "vitest";
import { explainEnding } from "./ending.ts";

const system = { bootId: "first", memoryKills: 2 };
const idle = { ...system, running: [] };
const running = [
  { notebook: "a.ipynb", cellNumber: 3 },
  { notebook: "b.ipynb", cellNumber: 1 },
];

test.each([
  [system, /killed, as by kill -9/],
  [{ ...system, memoryKills: 3 }, /the system ran out of memory/],
  [{ bootId: "second", memoryKills: 3 }, /lost power or was restarted/],
])("an end that left no record is judged by the system, now %o", (now, cause) => {
  expect(explainEnding(idle, "", now)).toMatch(cause);
});

test("a fault names the first library on the stack that did not merely pass it on", () => {
  const stack =
    "/lib/libc.so.6(+0x3c050)[0x7f01]\n/lib/libc.so.6(abort+0xd3)[0x7f02]\n/my (old)/a.node(+0x1)[0x7f03]\n";
  expect(explainEnding({ ...system, running }, `signal ${constants.signals.SIGABRT}\n${stack}`, system)).toBe(
    "Kindling ended unexpectedly last time: native code gave up (SIGABRT in a.node). " +
      "Cell 3 of a.ipynb and cell 1 of b.ipynb were running.",
  );
});

test("a record that was cut short still gives an answer", () => {
  expect(explainEnding(idle, "signal ", system)).toMatch(/killed, as by kill -9/);
});

test("a quit is explained only where a signal cut a run short, whatever happened during it", () => {
  const late = `signal ${constants.signals.SIGSEGV}\n`;
  expect(explainEnding({ ...system, running, ending: { kind: "quit" } }, late, system)).toBeUndefined();
  const ending = { kind: "quit", signal: "SIGTERM" } as const;
  expect(explainEnding({ ...idle, ending }, late, system)).toBeUndefined();
  expect(explainEnding({ ...system, running, ending }, "", system)).toMatch(/sent SIGTERM\. Cell 3/);
});
