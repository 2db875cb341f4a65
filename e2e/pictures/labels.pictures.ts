import { expect, testWithOwnApp as test } from "../support/fixtures.ts";
import { resize } from "./getting-started.ts";
import { save, SIZE } from "./save.ts";

test("labels", async ({ open }) => {
  const kindling = await open(`const text = \`The lighthouse keeper wrote in his log:
"Wind from the north, and rising. The keeper lit the lamp at six."
\`;
const tokens = text.match(/ ?\\w+|[^ ]/g), count = tokens.length;
const embedded = torch.randn(99, 16)[tokens.map((token) => tokens.indexOf(token))];
const place = torch.arange(count), distance = place[:, null] - place;
const scores = (embedded @ embedded.T / 10 - distance / 6).maskedFill(distance < 0, -Infinity);
const attention = scores.softmax(-1);
torch.label(attention, { coords: { query: tokens, key: tokens } })`);
  await resize(kindling, ...SIZE);
  await kindling.run(0);
  await kindling.inspect("attention");
  await expect(kindling.inspector.getByRole("grid")).toHaveAttribute("aria-busy", "false");
  await save(kindling, "labels");
});
