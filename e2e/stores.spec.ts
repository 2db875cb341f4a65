import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unpack } from "../app/formats/zarr/testing/stores.ts";
import { expect, test } from "./support/fixtures.ts";

test("a Zarr store opens as one tab in each way, and the tab follows it", async ({ folder, launch }) => {
  const [named, listed, dropped, chosen] = ["named", "listed", "dropped", "chosen"].map((name) =>
    unpack("xarray3.zarr", join(folder, `${name}.zarr`)),
  );
  const kindling = await launch(named);
  const { page } = kindling;
  const activeTab = page.getByRole("tab", { selected: true }).filter({ hasText: ".zarr" });
  const members = page.getByRole("treegrid");
  await expect(activeTab).toContainText("named.zarr");
  await expect(members.getByTitle("heat", { exact: true })).toBeVisible();
  await expect(page.getByText("Written", { exact: true })).toBeVisible();
  await expect(page.getByText("On disk")).toBeHidden();

  await page.getByRole("tree", { name: "Files" }).getByText("listed.zarr").click();
  await expect(activeTab).toContainText("listed.zarr");

  const browser = await page.context().newCDPSession(page);
  const drag = { x: 700, y: 100, data: { items: [], files: [dropped], dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, ...drag });
  await expect(activeTab).toContainText("dropped.zarr");

  await kindling.answerDialogs({ open: [join(chosen, "zarr.json")] });
  await kindling.menu("open");
  await expect(activeTab).toContainText("chosen.zarr");
  await kindling.answerDialogs({ open: [listed] });
  await kindling.menu("openFolder");
  await expect(activeTab).toContainText("listed.zarr");
  await expect(page.getByRole("tab").filter({ hasText: ".zarr" })).toHaveCount(4);

  rmSync(join(listed, "rain"), { recursive: true });
  await expect(members.getByTitle("rain", { exact: true })).toBeHidden();
  const metadata = join(listed, "heat/zarr.json");
  const grown = { ...(JSON.parse(readFileSync(metadata, "utf8")) as object), shape: [37, 2] };
  writeFileSync(metadata, JSON.stringify(grown));
  await expect(members).toContainText("37");
});

test("a cell saves a store and loads it again", async ({ open }) => {
  const kindling =
    await open(`torch.save({ x: torch.ones(30, 20) }, "a.zarr", { chunks: [8, 8], shards: true });
    torch.load("a.zarr").x.sum()`);
  await kindling.run(0);
  await expect(kindling.output(0)).toContainText("600");
});
