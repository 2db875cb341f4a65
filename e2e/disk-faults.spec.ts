import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "./support/disks.ts";
import { expect } from "./support/fixtures.ts";
import type { Kindling } from "./support/kindling.ts";
import { code, notebookText } from "./support/notebooks.ts";
import { baselineOf, expectReturned } from "./support/usage.ts";

/** Less than any file that is written, so that a write starts well and is cut short. */
const ONE_PAGE = 4096;

const FILES = {
  "a.ipynb": notebookText([
    "const x = torch.rand(200, 200)",
    `torch.save(x, "old.npy")`,
    code("", { metadata: { padding: "x".repeat(100_000) } }),
  ]),
  "old.npy": "old",
  "old.csv": "old",
  "old.png": "old",
};

const alertOf = ({ alerts }: Kindling, text: string | RegExp) => alerts.filter({ hasText: text });

const contentsOf = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name !== ".filler")
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );

/** Tries each way of writing a file, all of which must fail and say why. */
async function expectEveryWriteToFail(kindling: Kindling, folder: string, cause: string) {
  await kindling.run(1, "error");
  await expect(kindling.output(1)).toContainText(`cannot write ${folder}/old.npy: ${cause.toLowerCase()}`);

  await kindling.menu("save");
  await expect(alertOf(kindling, "a.ipynb")).toHaveText(`Could not save a.ipynb. ${cause}.`);
  await expect(kindling.page.getByRole("tab")).toHaveAccessibleName("a.ipynb, unsaved changes");

  for (const [name, label] of [
    ["old.npy", "Whole tensor as .npy"],
    ["old.csv", "Whole tensor as CSV"],
    ["old.png", "Picture as PNG"],
  ]) {
    await kindling.answerDialogs({ save: join(folder, name) });
    await kindling.button("Edit, copy or export").click();
    for (const name of ["Export", label]) await kindling.page.getByRole("menuitem", { name }).first().click();
    await expect(kindling.inspector.getByRole("status", { name: "Last action" })).toHaveText(
      `Could not save ${name}. ${cause}.`,
    );
  }
}

test("a full disk and a read-only one spoil no file, lose no text, and are named as the cause", async ({
  folder,
  disks: { work, userData, launch },
}) => {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(work.at(name), text);
  const kindling = await launch("work/a.ipynb");
  await kindling.run(0);
  await kindling.inspect("x");
  await expect(kindling.inspector.locator("[data-picture]")).toBeVisible();
  await kindling.menu("darkTheme");
  await kindling.typeInto(2, "precious");
  const before = await baselineOf(kindling);

  await test.step("the notebook's disk is full", async () => {
    work.fill(ONE_PAGE);
    await expectEveryWriteToFail(kindling, join(folder, "work"), "No space left on device");
    expect(contentsOf(work.at())).toEqual(FILES);
    work.empty();
    await kindling.button("Dismiss").first().click();
  });

  await test.step("it is read-only", async () => {
    work.remount("ro");
    await expectEveryWriteToFail(kindling, join(folder, "work"), "Read-only file system");
    expect(contentsOf(work.at())).toEqual(FILES);
    await expectReturned(kindling, before);
  });

  await test.step("the disk of the journal and the settings is full", async () => {
    const journal = () => {
      const [name] = readdirSync(userData.at("recovery"));
      return Object.values(contentsOf(userData.at("recovery", name))).join("");
    };
    const settings = readFileSync(userData.at("settings.json"), "utf8");
    userData.fill(0);
    await kindling.typeInto(1, `"${"long ".repeat(1900)}and dear"`);
    await expect(alertOf(kindling, "recovery journal")).toContainText("No space left on device");
    await kindling.menu("lightTheme");
    await expect(alertOf(kindling, "Settings cannot be kept")).toContainText("No space left on device");
    expect(readFileSync(userData.at("settings.json"), "utf8")).toBe(settings);
    expect(journal()).toContain("precious");
    userData.empty();
    await expect.poll(journal).toContain("and dear");
    await kindling.menu("darkTheme");
    await expect.poll(() => readFileSync(userData.at("settings.json"), "utf8")).toContain('"dark"');
  });

  await test.step("the text outlasts a quit, and is saved from a start whose own folder is full", async () => {
    const closed = kindling.electron.waitForEvent("close");
    kindling.child.kill("SIGTERM");
    await closed;
    work.remount("rw");
    userData.fill(0);
    const again = await launch();
    await expect(alertOf(again, "recovery journal")).toContainText("No space left on device");
    await again.menu("save");
    await expect(again.page.getByRole("tab")).toHaveAccessibleName("a.ipynb");
    expect(readFileSync(work.at("a.ipynb"), "utf8")).toMatch(/and dear[^]*precious/);
  });
});

test("with a read-only user data folder, the app says what it cannot keep, and works", async ({
  disks: { work, userData, launch },
}) => {
  writeFileSync(work.at("a.ipynb"), notebookText([""]));
  userData.remount("ro");
  const kindling = await launch("work/a.ipynb");
  await expect(alertOf(kindling, "Settings cannot be kept")).toContainText("Read-only file system");
  await expect(alertOf(kindling, "recovery journal")).toContainText("Read-only file system");
  await kindling.typeInto(0, "6 * 7");
  await kindling.run(0);
  await kindling.menu("save");
  await expect.poll(() => readFileSync(work.at("a.ipynb"), "utf8")).toContain('"42"');
});
