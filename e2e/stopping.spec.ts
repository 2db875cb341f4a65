// Each case here passes under plain Node, and can end the whole app under Electron.
import { expect, test } from "./support/fixtures.ts";

const ENDLESS = {
  "a loop": "while (true) {}",
  "a loop that catches everything": "for (;;) { try { while (true) {} } catch {} finally { continue; } }",
  "a runaway regex": `/^(a+)+$/.test("a".repeat(100) + "!")`,
  "a loop in a timer callback": "await new Promise(() => setTimeout(() => { while (true) {} }))",
  "a regex in a timer callback": `await new Promise(() => setTimeout(() => /^(a+)+$/.test("a".repeat(100) + "!")))`,
  "a promise that never settles": "await new Promise(() => {})",
  "one long native operation": "torch.rand(1e6).expand(1e8, 1e6).sum()",
  "matrix products": "const big = torch.rand(1500, 1500); for (;;) big * big",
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
    `const a = torch.rand(1200, 1200); console.log("round"); for (;;) (a * a).exp().sum()`,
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

test("process.exit and a full JavaScript heap end neither the app nor its next run", async ({ open }) => {
  const kindling = await open(
    "process.exit(3)",
    "const hoard = []; for (;;) hoard.push(new Array(1e6).fill(0.5))",
    "1 + 1",
    "2 + 2",
  );
  await kindling.run(0, "error");
  await kindling.run(2);
  await expect(kindling.output(2)).toHaveText("2");

  await kindling.run(1, "error");
  await expect(kindling.alerts).toContainText("memory");
  await expect(kindling.kernelState).toHaveText("Kernel ended");
  await kindling.run(3);
  await expect(kindling.output(3)).toHaveText("4");
});
