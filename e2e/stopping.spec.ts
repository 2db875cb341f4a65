// Each case here passes under plain Node, and can end the whole app under Electron.
import { costly } from "../app/testing/long-round.ts";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";
import { notebookText } from "./support/notebooks.ts";

const ENDLESS = {
  "a loop": "while (true) {}",
  "a loop that catches everything": "for (;;) { try { while (true) {} } catch {} finally { continue; } }",
  "a runaway regex": `/^(a+)+$/.test("a".repeat(100) + "!")`,
  "a loop in a timer callback": "await new Promise(() => setTimeout(() => { while (true) {} }))",
  "a regex in a timer callback": `await new Promise(() => setTimeout(() => /^(a+)+$/.test("a".repeat(100) + "!")))`,
  "a promise that never settles": "await new Promise(() => {})",
  "one long native operation": "torch.rand(1e6).expand(1e8, 1e6).sum()",
  "a loop that counts": "let sum = 0; for (let i = 0; i < 1e15; i++) sum += i",
  "matrix products": "const big = torch.rand(1500, 1500); for (;;) big @ big",
};

test("Stop ends whatever is running and keeps the variables", async ({ open }) => {
  const endless = Object.entries(ENDLESS);
  const kindling = await open(
    "const kept = torch.full([1], 100); let stops = 0",
    "kept[0] + ++stops",
    ...endless.map(
      ([, source]) => `console.log("started"); await new Promise((go) => setTimeout(go));\n${source}`,
    ),
  );
  await kindling.run(0);

  for (const [index, [name]] of endless.entries()) {
    await test.step(name, async () => {
      await kindling.start(index + 2);
      await expect(kindling.output(index + 2)).toContainText("started");
      await kindling.button("Stop").click();
      await kindling.expectState(index + 2, "stopped");
      await kindling.run(1);
      await expect(kindling.output(1)).toHaveText(String(101 + index));
    });
  }
});

test("Restart during native calls gives tensor memory back, every time", async ({ open }) => {
  const kindling = await open(
    `const a = torch.rand(1200, 1200); console.log("round"); for (;;) (a @ a).exp().sum()`,
    "typeof a",
  );
  const before = await kindling.tensorBytes();

  for (let round = 0; round < 6; round++) {
    await kindling.start(0);
    await kindling.expectState(0, "running");
    await expect(kindling.output(0)).toContainText("round");
    expect(await kindling.tensorBytes()).toBeGreaterThan(before + 1e7);
    await kindling.button("Restart").click();
    await expect.poll(() => kindling.tensorBytes()).toBe(before);
  }
  await kindling.run(1);
  await expect(kindling.output(1)).toContainText("undefined");

  // Quitting, which follows every test, must survive a native call too.
  await kindling.start(0);
  await kindling.expectState(0, "running");
});

test("a call that cannot be stopped is named, and waiting for it keeps the variables", async ({
  open,
  write,
}) => {
  const wait = `until [ -e ${JSON.stringify(write("folder/held", ""))}.done ]; do sleep 0.05; done`;
  const kindling = await open(
    `const kept = 7, { execSync } = await import("node:child_process");
    console.log("started"); await new Promise((go) => setTimeout(go)); execSync(${JSON.stringify(wait)})`,
    "kept",
  );
  await kindling.start(0);
  await expect(kindling.output(0)).toContainText("started");
  await kindling.button("Stop").click();
  await expect(kindling.alerts).toContainText("cannot be interrupted");
  await expect(kindling.button("Restart the kernel")).toBeVisible();
  write("folder/held.done", "");
  await kindling.expectState(0, "stopped");
  await expect(kindling.alerts).toHaveCount(0);
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("7");
});

/** By source: how the run ends, and what it says. */
const SURVIVED = {
  "process.exit(3)": ["stopped", "process.exit(3) ended the run"],
  "process.abort()": ["stopped", "process.abort() ended the run"],
  "process.kill(process.pid)": ["stopped", "process.kill() of Kindling's own process ended the run"],
  "Promise.reject(new Error('lost')); 0": ["ok", "lost"],
  "setTimeout(() => { throw new Error('late') }); 0": ["ok", "late"],
  "const f = () => f() + 1; f()": ["error", "call stack"],
  "let text = 'x'; for (;;) text += text": ["error", "Invalid string length"],
  "new ArrayBuffer(1e12)": ["error", "RangeError"],
};

const HOARDED = {
  "small arrays": "new Array(1e4).fill(0.5)",
  "huge arrays": "new Array(3e7).fill(0.5)",
  "huge strings": `"x".repeat(4e8).toUpperCase()`,
};

test("nothing that a cell does to its process ends the app or another notebook", async ({
  launch,
  write,
}) => {
  test.setTimeout(600_000);
  const survived = Object.entries(SURVIVED);
  const hoards = costly(Object.values(HOARDED)).map(
    (item) => `for (const all = new Map(); ; ) all.set(all.size, ${item})`,
  );
  const keeps = `for (const all = (globalThis.all ??= []); ; ) all.push(${HOARDED["small arrays"]})`;
  const counter = "globalThis.runs = (globalThis.runs ?? 0) + 1";
  const kindling = await launch(
    write("other.ipynb", notebookText([counter])),
    write("wild.ipynb", notebookText([counter, ...Object.keys(SURVIVED), ...hoards, keeps])),
  );
  const count = async (name, expected) => {
    await kindling.page.getByRole("tab", { name }).click();
    await kindling.run(0);
    await expect(kindling.output(0)).toHaveText(String(expected));
  };
  await count("other.ipynb", 1);
  await count("wild.ipynb", 1);

  for (const [index, [, [outcome, message]]] of survived.entries()) {
    await kindling.run(index + 1, outcome);
    await expect(kindling.output(index + 1)).toContainText(message);
  }
  await count("wild.ipynb", 2);

  for (const index of hoards.keys()) {
    await kindling.run(survived.length + 1 + index, "error");
    await expect(kindling.output(survived.length + 1 + index)).toContainText(
      /RangeError.*out of JavaScript memory/,
    );
    await count("wild.ipynb", 3 + index);
  }

  // A variable that holds the whole heap is kept, until cells add to it.
  const keeping = survived.length + 1 + hoards.length;
  await kindling.run(keeping, "error");
  await count("wild.ipynb", 3 + hoards.length);
  await expect(async () => {
    if ((await kindling.kernelState.textContent()) === "Idle") await kindling.start(keeping);
    await expect(kindling.kernelState).toHaveText("Kernel ended", { timeout: 5000 });
  }).toPass();
  await expect(kindling.alerts).toContainText("out of JavaScript memory");
  // At once, since the next kernel needs the addresses.
  expect(await kindling.electron.evaluate(() => process.memoryUsage.rss())).toBeLessThan(1e9);
  await count("wild.ipynb", 1);
  await count("other.ipynb", 2);
});

test("Restart gives the system back what variables, outputs and freed blocks held", async ({ open }) => {
  const kindling = await open(
    "const kept = torch.ones(4e7); for (let i = 0; i < 4; i++) torch.ones(1e7 + i * 3e6); torch.ones(4e7)",
  );
  const resident = () => kindling.electron.evaluate(() => process.memoryUsage.rss());
  const before = await resident();
  await kindling.run(0);
  expect(await resident()).toBeGreaterThan(before + 6e8);
  await kindling.button("Restart").click();
  await expect.poll(() => kindling.tensorBytes()).toBe(0);
  await expect.poll(resident).toBeLessThan(before + 6e7);
});
