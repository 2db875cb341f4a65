import { expect, test } from "vitest";
import { Service } from "./service.ts";

test.each([
  ["fails to load", 'require("no-such-module")', /Cannot find module/],
  ["exits", "process.exit()", /has ended/],
])("calls fail when the worker %s", async (_how, script, message) => {
  const service = new Service({ script });
  const failure = { code: "ENDED", message: expect.stringMatching(message) };
  await expect(service.call("first")).rejects.toMatchObject(failure);
  await expect(service.call("later")).rejects.toMatchObject(failure);
});

test("a worker has a limit on its heap", async () => {
  const service = new Service({
    script: 'throw new Error(require("node:worker_threads").resourceLimits.maxOldGenerationSizeMb)',
  });
  expect((await service.ended).error.message).toBe(String(service.heapMegabytes));
});
