// Names of files, tensors and columns, which may be in any script and may be a stranger's.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { safetensorsFile } from "../app/formats/testing/files.ts";
import { expect, expectCleanQuit, testWithOwnApp as test } from "./support/fixtures.ts";
import { Kindling } from "./support/kindling.ts";
import { notebookText } from "./support/notebooks.ts";

/** The accent is a character of its own, as macOS writes it. */
const ODD = `données e\u0301 数据 بيانات 🔥 "a" 'b' #1 100% %41 ?&$x\nend`;
const ODD_SHOWN = ODD.replace("\n", "\\u{a}");

const HOSTILE = `<img src=x onerror=window.ran=1>[a](b)$(trash)\${ran=1}"];ran=1;//\u202egnp\u001b[2J\u2028`;
const HOSTILE_SHOWN = HOSTILE.replace("\u202e", "\\u{202e}")
  .replace("\u001b", "\\u{1b}")
  .replace("\u2028", "\\u{2028}");

/** Neither markup nor a character that acts has reached the page, in its text or in a label. */
async function expectOnlyText({ page }: Kindling) {
  const found = await page.evaluate(() => ({
    acting: document.documentElement.outerHTML.match(/.{0,60}[\u202e\u2028].{0,10}/g),
    elements: document.querySelectorAll("img[src=x], a[data-href=b], .codicon-trash").length,
    ran: window.ran,
  }));
  expect(found).toEqual({ acting: null, elements: 0, ran: undefined });
}

test("notebooks, data, imports and the user data folder may have any path", async ({ folder, write }) => {
  const home = join(folder, ODD);
  write(`${ODD}/lib é 数.ts`, "export const six = 6");
  write(`${ODD}/a#1%.ts`, "export const seven = 7");
  write(
    `${ODD}/${ODD}.ipynb`,
    notebookText([
      `import { six } from "./lib é 数.ts"; import { seven } from "./a%231%25.ts";
      const name = ${JSON.stringify(`${ODD}.npy`)}; torch.save(torch.tensor([six, seven]), name); torch.load(name).prod().item()`,
      `import "./a#1%.ts"`,
    ]),
  );
  const first = await Kindling.launch(home, [`${ODD}.ipynb`]);
  try {
    await first.run(0);
    await expect(first.output(0)).toHaveText("42");
    await first.run(1, "error");
    await expect(first.output(1)).toContainText('Write "./a%231%25.ts"');
    await first.menu("save");
    await expect(first.page.getByRole("tab")).toHaveAccessibleName(`${ODD_SHOWN}.ipynb`);
    await expect(first.files.getByRole("treeitem", { selected: true })).toHaveText(`${ODD_SHOWN}.ipynb`);

    // The longest name that a file can have.
    const longest = `${"数".repeat(83)}.ipynb`;
    await first.answerDialogs({ save: join(home, longest) });
    await first.menu("saveAs");
    await expect(first.page.getByRole("tab")).toHaveText(longest);
    await first.files.getByRole("treeitem", { name: ".npy" }).click();
    await expect(first.inspector.getByRole("gridcell")).toHaveCount(2);
    await first.button("Open in a notebook").click();
    await expect(first.grid(0).getByRole("gridcell")).toHaveText(["6", "7"]);
    await first.tensorBytes();
  } finally {
    await Promise.all([first.electron.waitForEvent("close"), first.child.kill("SIGTERM")]);
  }
  expect(readdirSync(join(home, ".user-data", "recovery"))).toHaveLength(1);

  const second = await Kindling.launch(home, []);
  try {
    await expect(second.page.getByRole("tablist", { name: "Open files" }).getByRole("tab")).toHaveCount(3);
    await second.run(0);
    await expect(second.grid(0).getByRole("gridcell")).toHaveText(["6", "7"]);
    await expect(second.alerts).toHaveCount(0);
    const recent = await second.electron.evaluate(({ Menu }) =>
      Menu.getApplicationMenu()!
        .getMenuItemById("recent")!
        .submenu!.items.map(({ label }) => label),
    );
    expect(recent).toContainEqual(expect.stringContaining(`${ODD_SHOWN}.npy`.replace("&", "&&")));
  } finally {
    await expectCleanQuit(second);
  }
});

test("a stranger's names stay text in the window, in code, on the clipboard and in exports", async ({
  folder,
  write,
  launch,
}) => {
  const tensor = (value: number) => ({ dtype: "F64", shape: [1], data: Float64Array.of(value) });
  const stem = HOSTILE.replaceAll("/", "");
  const columns = ["=1+1", "+a", "-a", "@a", "\t=a", "\r=a", " =a", HOSTILE];
  const header = columns.map((name) => `"${name.replaceAll('"', '""')}"`);
  const kindling = await launch(
    write(`${stem}.safetensors`, safetensorsFile({ [HOSTILE]: tensor(5), z: tensor(6) })),
    write("table.csv", `${header}\n${columns.map((_, index) => index + 0.5)}\n${columns.map(() => 9.5)}\n`),
    write(`${stem}.ipynb`, "{"),
  );
  const { page, inspector, electron } = kindling;
  const clipboard = () => electron.evaluate(({ clipboard }) => clipboard.readText());
  const choose = async (...labels: string[]) => {
    await kindling.button("Edit, copy or export").click();
    for (const name of labels) await page.getByRole("menuitem", { name }).first().click();
  };

  await test.step("a checkpoint, and the code that loads it", async () => {
    await page.getByRole("treegrid").getByText(HOSTILE_SHOWN).click();
    await expect(inspector.getByRole("gridcell")).toHaveText(/^5/);
    await expect(kindling.alerts).toContainText(`Could not open ${HOSTILE_SHOWN.replaceAll("/", "")}.ipynb`);
    await expectOnlyText(kindling);
    await choose("Copy selection as code");
    await expect.poll(clipboard).toMatch(/^torch\.load\([ -~]*$/);
    await choose("Insert selection as code");
    await kindling.run(0);
    await expect(kindling.output(0)).toHaveText("5");
  });

  await test.step("variables, outputs, completions and hovers", async () => {
    await kindling.typeInto(
      0,
      `const name = (await import("node:fs")).readdirSync(import.meta.dirname).find((name) => name.endsWith("tensors")), model = torch.load(name); display(model); display(plot([1, 2], { title: name })); torch.load("table.csv")`,
    );
    await kindling.run(0);
    await kindling.inspect("model");
    await expect(kindling.variables.getByRole("treeitem", { name: "img src" })).toHaveCount(2);
    await expect(kindling.grid(0).getByRole("columnheader", { name: "=1+1" })).toBeVisible();
    await kindling.menu("insertBelow");
    await expect(kindling.cells).toHaveCount(2);
    await kindling.cells.nth(1).locator(".monaco-editor").click();
    await page.keyboard.type("model.");
    await expect(page.locator(".suggest-widget.visible .monaco-list-row").first()).toContainText("(trash)");
    await expectOnlyText(kindling);
    await page.keyboard.press("Tab");
    await page.keyboard.insertText("[0] + ' ' + typeof ran + name.length");
    await page.keyboard.press("Control+ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Shift+Tab");
    await expect(page.locator(".monaco-hover:not(.hidden)").filter({ visible: true })).toContainText(
      "[a](b)",
    );
    await expectOnlyText(kindling);
    await kindling.run(1);
    await expect(kindling.output(1)).toContainText("5 undefined");

    await kindling.answerDialogs({ save: join(folder, "saved.ipynb") });
    await kindling.menu("save");
    await expect(page.getByRole("tab", { selected: true }).first()).toHaveText("saved.ipynb");
    const saved = readFileSync(join(folder, "saved.ipynb"), "utf8");
    expect(saved).not.toMatch(/[\u202e\u2028]/);
    const { outputs } = JSON.parse(saved).cells[0];
    expect(JSON.stringify(outputs)).not.toMatch(/(?<!\\)\\u001b/);
    expect(new Set(outputs.flatMap(({ data }) => Object.keys(data)))).toEqual(
      new Set(["text/plain", "image/png"]),
    );
  });

  await test.step("a table, its copy and its export", async () => {
    await page.getByRole("tab", { name: "table.csv" }).click();
    await inspector.locator(".picture [tabindex='0']").first().press("Control+End");
    await expect(inspector.getByRole("columnheader", { name: HOSTILE_SHOWN })).toBeAttached();
    await expectOnlyText(kindling);
    await page.keyboard.press("Control+a");
    const guarded = ["'=1+1", "'+a", "'-a", "'@a", `"'\t=a"`, `"'\r=a"`, `"' =a"`];
    await choose("Copy with column names");
    await expect.poll(clipboard).toContain(guarded.join("\t"));
    await kindling.answerDialogs({ save: join(folder, "out.csv") });
    await choose("Export", "Whole tensor as CSV");
    await expect(inspector.getByRole("status", { name: "Last action" })).toHaveText("Saved out.csv.");
    expect(readFileSync(join(folder, "out.csv"), "utf8")).toContain(guarded.join(","));

    await page.getByRole("tab", { name: "saved.ipynb" }).click();
    await kindling.typeInto(
      1,
      `String(torch.load("out.csv").columns) === String(torch.load("table.csv").columns)`,
    );
    await kindling.run(1);
    await expect(kindling.output(1)).toHaveText("true");
  });
});
