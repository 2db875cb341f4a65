import { writeFileSync } from "node:fs";
import { expect } from "../support/fixtures.ts";
import type { Kindling } from "../support/kindling.ts";

/** The manual's style sheet expects this shape. */
export const SIZE = [1440, 900] as const;

export async function save({ page }: Kindling, name: string) {
  await page.mouse.move(0, 0);
  const browser = await page.context().newCDPSession(page);
  const take = async () =>
    (await browser.send("Page.captureScreenshot", { format: "webp", quality: 80 })).data;
  // Tiles and statistics arrive one by one, so wait until the picture holds still.
  let picture = "";
  await expect.poll(async () => picture === (picture = await take()), { intervals: [1500] }).toBe(true);
  writeFileSync(new URL(`../../docs/images/${name}.webp`, import.meta.url), picture, "base64");
}
