import { expect, test } from "vitest";
import { openNotebook } from "../testing/notebook.ts";

// Each call takes minutes, or hours, unless it hears the stop.
test.each([
  ["a product", "torch.ones(1, 1).expand(9000, 9000).contiguous().long()", "x.matmul(x)"],
  ["a convolution", "torch.ones(1, 2e7)", "torch.xcorr2(x, x[:, :1e7])"],
  ["distances", "torch.rand(3000, 1e4)", "torch.cdist(x, x, 3)"],
])("a stop ends %s, and binds no result", async (_, input, operation) => {
  const { kernel, start, run } = openNotebook();
  await run(`const x = ${input}; let result = "old"`);
  const running = start(`console.log("begun"); const result = ${operation}`);
  await running.printed("begun");
  await new Promise((resolve) => setTimeout(resolve, 50));
  kernel.stop();
  expect((await running.done).outcome).toBe("stopped");
  expect((await run("result")).value).toBe("'old'");
});

test("a stop that interrupts noGrad leaves recording on", async () => {
  const { kernel, start, run } = openNotebook();
  const running = start(`torch.noGrad(() => { console.log("begun"); /(a+)+$/.test("a".repeat(60) + "b") })`);
  await running.printed("begun");
  kernel.stop();
  expect((await running.done).outcome).toBe("stopped");
  expect((await run("torch.isGradEnabled()")).value).toBe("true");
});
