import { FOUND_BY_COUNTING, REFUSED_AT_ONCE } from "../app/kernel/runtime/array-limits/testing/too-long.ts";
import { costly } from "../app/testing/long-round.ts";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";

test("a result that is too long for JavaScript is a RangeError, and the variables are kept", async ({
  open,
}) => {
  test.setTimeout(400_000);
  const sources = [
    ...REFUSED_AT_ONCE,
    ...costly(FOUND_BY_COUNTING),
    "Array(2e8).keys().toArray()",
    "Object.keys(new Uint8Array(1.3e8))",
    "JSON.stringify(new Uint8Array(1.3e8))",
    `"x".repeat(2e8).replaceAll("x", "y")`,
  ];
  const kindling = await open("const kept = torch.full([1], 7)", "kept[0]", ...sources);
  await kindling.run(0);
  for (const [index, source] of sources.entries()) {
    await test.step(source, async () => {
      await kindling.run(index + 2, "error");
      await expect(kindling.output(index + 2)).toContainText("RangeError");
    });
  }
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("7");
});
