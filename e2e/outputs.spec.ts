import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test } from "./support/fixtures.ts";
import { code } from "./support/notebooks.ts";

const stored = (data) => code("", { outputs: [{ output_type: "display_data", metadata: {}, data }] });

test("displays and bars change in place while a cell is busy, and are saved without times", async ({
  open,
  folder,
}) => {
  const kindling = await open(
    `const status = display("starting");
const weights = display(torch.zeros(2, 3));
for (const epoch of progress(5, { label: "epochs" })) {
  const batches = progress(40, { label: "batches" });
  for (const batch of batches) {
    batches.note = { loss: 1 / (1 + batch) };
    weights.update(torch.full([2, 3], epoch * 100 + batch));
    if (epoch === 3 && batch === 10) {
      for (let i = 1; i <= 1e6; i++) status.update(\`step \${i}\`);
      while (true);
    }
  }
}`,
    `status.update("from a later cell")`,
  );
  const output = kindling.output(0);
  await kindling.start(0);
  await expect(output).toContainText("step 1000000");
  await expect(kindling.grid(0)).toContainText("310");
  await expect(output.getByRole("progressbar")).toHaveCount(2);
  await expect(output).toContainText(/3\/5 .* left/);
  await kindling.button("Stop").click();
  await expect(output.getByRole("progressbar").last()).toHaveAttribute(
    "aria-valuetext",
    "10/40, ended early",
  );
  await kindling.run(1);
  await expect(output).toContainText("from a later cell");

  await kindling.menu("save");
  const saved = () => JSON.parse(readFileSync(join(folder, "test.ipynb"), "utf8")).cells[0].outputs;
  await expect
    .poll(() => saved().map(({ output_type, data }) => [output_type, data["text/plain"].at(-1)]))
    .toEqual(
      [
        "from a later cell",
        expect.stringContaining("2x3"),
        "epochs  3/5, ended early",
        "batches  10/40, ended early  loss 0.090909",
      ].map((text) => ["display_data", text]),
    );
});

test("a tree works by keyboard, a frame jumps to its line, and text keeps its colours and can be copied", async ({
  open,
}) => {
  const kindling = await open(
    `class Layer { weight = torch.full([4, 5], 7); bias = torch.ones(2); get broken() { throw 1; } }
const model = { name: "mlp", layers: [new Layer()], seen: new Map([["a", 1]]) };
model.self = model;
model`,
    `function check(n) {\n  throw new RangeError("too big", { cause: new Error("the reason") });\n}`,
    `console.log("\\x1b[32mgreen\\x1b[0m plain");\nprocess.stdout.write("10%\\r100%\\n");\ncheck(3)`,
  );
  const { page } = kindling;
  await kindling.runAll();
  const tree = kindling.output(0).getByRole("tree");
  await expect(tree.getByRole("treeitem")).toHaveText([
    "Object",
    'name: "mlp"',
    "layers: Array(1) [Layer]",
    "seen: Map(1) { a: 1 }",
    "self: Object (circular)",
  ]);
  await tree.focus();
  for (const key of ["Down", "Down", "Right", "Right", "Right", "Right"])
    await page.keyboard.press(`Arrow${key}`);
  await expect(tree).toContainText("bias: 2 float64 [1, 1]");
  await page.keyboard.press("Enter");
  await expect(kindling.inspector).toContainText("Result [1].layers[0].weight");
  await expect(kindling.inspector.getByRole("grid")).toContainText("7");

  const output = kindling.output(2);
  const colourOf = (text) => output.getByText(text).evaluate((span) => getComputedStyle(span).color);
  expect(await colourOf(/^green$/)).not.toBe(await colourOf("100%"));
  await output.locator(".output-stream").selectText();
  await page.keyboard.press("Control+c");
  await expect
    .poll(() => kindling.electron.evaluate(({ clipboard }) => clipboard.readText().trim()))
    .toBe("green plain\n100%");

  await expect(output).toContainText("Caused by: Error: the reason");
  await output.getByRole("button", { name: "at check (cell [2]:2:9)" }).click();
  await expect(kindling.cells.nth(1).getByRole("textbox")).toBeFocused();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.keyboard.insertText("/* here */");
  await expect(kindling.cells.nth(1)).toContainText(/throw\s\/\*\shere\s\*\/new/);
});

test("a million printed lines leave a window that can be typed in", async ({ open }) => {
  const kindling = await open(`for (let i = 1; i <= 1e6; i++) console.log("\\x1b[36mline\\x1b[0m", i)`, "");
  await kindling.start(0);
  await kindling.typeInto(1, "6 * 7");
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("42");
  await expect(kindling.output(0)).toContainText("line 1000000");
  expect((await kindling.output(0).textContent()).length).toBeLessThan(101_000);
});

test("a stranger's stored outputs read well, and can neither run, fetch, restyle nor cover", async ({
  open,
}) => {
  let connections = 0;
  const server = createServer((_request, response) => response.end()).listen(0, "127.0.0.1");
  server.on("connection", () => connections++).unref();
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const script = "window.injected = true";
  const hostile = `<style>@import "${url}"; body { display: none }</style><link rel="stylesheet" href="${url}">
<link rel="preconnect" href="${url}"><meta http-equiv="refresh" content="0;url=${url}"><base href="${url}">
<script>${script}</script><img src="${url}" srcset="${url}" onerror="${script}"><iframe src="${url}"></iframe>
<video poster="${url}"></video><object data="${url}"></object><form action="${url}"><input autofocus></form>
<dialog open>x</dialog><div id="root" class="inspector" popover style="position: fixed; inset: 0; background: url(${url})">cover</div>
<a href="javascript:${script}">script</a> <a href="file:///">file</a> <a href="${url}" ping="${url}" target="_blank">web</a>`;
  const table = `<table border="1" background="${url}"><thead><tr><th></th><th>loss</th></tr></thead>
    <tbody><tr><th>0</th><td onclick="${script}">0.25</td></tr></tbody></table>`;
  const svg = `<svg width="40" height="30" onload="${script}"><script>${script}</script><style>@import "${url}";</style>
<image href="${url}"/><rect width="40" height="30" fill="teal"/></svg>`;
  const kindling = await open(
    stored({ "text/html": hostile + table, "text/plain": "plain form" }),
    stored({ "text/html": `<div></div><script>${script}</script>`, "text/plain": "plain form" }),
    stored({ "image/svg+xml": svg, "text/plain": "a figure" }),
    stored({ "text/markdown": `**strong** ![](${url}) <img src="${url}" onerror="${script}">` }),
    stored({ "text/latex": String.raw`$\displaystyle \frac{x^2}{2} \includegraphics{${url}}$` }),
  );
  const { page } = kindling;
  const html = kindling.output(0).locator(".output-html");
  await html.getByRole("cell", { name: "0.25" }).click();
  const survivors = await html.evaluate((root) => [
    ...new Set(
      [...root.querySelectorAll("*")].flatMap((node) => [node.localName, ...node.getAttributeNames()]),
    ),
  ]);
  expect(survivors.sort()).toEqual([
    "a",
    "div",
    "href",
    "table",
    "tbody",
    "td",
    "th",
    "thead",
    "title",
    "tr",
  ]);
  await expect(kindling.output(1)).toHaveText("plain form");
  await expect(page.getByRole("img", { name: "a figure" })).toHaveJSProperty("naturalWidth", 40);
  await expect(kindling.output(3).locator("strong")).toHaveText("strong");
  await expect(kindling.output(4).locator(".katex")).toBeVisible();

  await kindling.electron.evaluate(({ shell }) => {
    shell.openExternal = async (address) => void (globalThis.opened = address);
  });
  await expect(html.getByRole("link")).toHaveText(["web"]);
  await html.getByRole("link").click();
  await expect.poll(() => kindling.electron.evaluate(() => globalThis.opened)).toBe(url);
  expect(await page.evaluate(() => window.injected)).toBeUndefined();
  expect(connections).toBe(0);
  server.close();
});
