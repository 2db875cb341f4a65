import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { testWithOwnApp as base, expect } from "./support/fixtures.ts";
import { code, markdown, notebookText } from "./support/notebooks.ts";

/** A loopback server, which counts whatever connects to it. */
const test = base.extend<{ server: { url: string; connections: number } }>({
  server: async ({ playwright: _playwright }, use) => {
    const listener = createServer((_request, response) => response.end()).listen(0, "127.0.0.1");
    await once(listener, "listening");
    const server = { url: `http://127.0.0.1:${listener.address().port}/`, connections: 0 };
    listener.on("connection", () => server.connections++);
    await use(server);
    listener.close();
  },
});

test("the page is sandboxed, and can neither fetch, navigate nor run injected script", async ({
  open,
  server,
}) => {
  const { page, electron } = await open("1");
  const attempts = await page.evaluate(async (url) => {
    const violations = [];
    document.addEventListener("securitypolicyviolation", (event) =>
      violations.push(event.effectiveDirective),
    );
    document.body.append(Object.assign(document.createElement("script"), { text: "window.injected = true" }));
    const fetched = await fetch(url).then(
      () => true,
      () => false,
    );
    await new Promise((settle) => Object.assign(new Image(), { onerror: settle, onload: settle, src: url }));
    while (violations.length < 3) await new Promise((next) => setTimeout(next));
    return {
      violations: violations.sort(),
      fetched,
      injected: window.injected,
      opened: window.open(url),
      notifications: await Notification.requestPermission(),
      node: [typeof require, typeof process],
      bridge: Object.keys(window.kindling),
    };
  }, server.url);
  expect(attempts).toEqual({
    violations: ["connect-src", "img-src", "script-src-elem"],
    fetched: false,
    injected: undefined,
    opened: null,
    notifications: "denied",
    node: ["undefined", "undefined"],
    bridge: ["request", "onEvent", "openDropped"],
  });

  const fromMain = await electron.evaluate(async ({ BrowserWindow }, url) => {
    const [{ webContents }, ...others] = BrowserWindow.getAllWindows();
    const navigation = new Promise((settle) =>
      webContents.once("will-frame-navigate", (event) => settle(event.defaultPrevented)),
    );
    await webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return {
      navigationPrevented: await navigation,
      otherWindows: others.length,
      preferences: webContents.getLastWebPreferences(),
      spellChecker: webContents.session.isSpellCheckerEnabled(),
      // No CSP applies here, so this meets the session's own block.
      request: await webContents.session.fetch(url).then(
        () => "sent",
        (error) => error.message,
      ),
    };
  }, server.url);
  expect(fromMain).toMatchObject({
    navigationPrevented: true,
    otherWindows: 0,
    preferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      nodeIntegrationInSubFrames: false,
      webSecurity: true,
      allowRunningInsecureContent: false,
      experimentalFeatures: false,
      enableBlinkFeatures: "",
      webviewTag: false,
    },
    spellChecker: false,
    request: "net::ERR_BLOCKED_BY_CLIENT",
  });
  expect(server.connections).toBe(0);
});

test("a stranger's Markdown and stored outputs are inert", async ({ open, server }) => {
  const html = `<img src="${server.url}" onerror="window.injected = true"><script>window.injected = true</script>`;
  const outputs = [
    {
      output_type: "display_data",
      metadata: {},
      data: { "text/html": html, "image/svg+xml": `<svg>${html}</svg>` },
    },
    { output_type: "stream", name: "stdout", text: html },
    { output_type: "error", ename: { not: "text" }, traceback: 7 },
  ];
  const kindling = await open(
    markdown(`${html}\n\n![plot](${server.url}) [script](javascript:alert(1)) [web](${server.url})`),
    code("", { id: "__proto__", outputs }),
  );
  const { page, cells } = kindling;

  await expect(cells.first()).toHaveText(/^image\s*plot script web$/);
  await expect(kindling.output(1)).toContainText(html);
  await expect(kindling.output(1).locator("img")).toHaveAttribute("src", /^data:image\/svg\+xml,/);
  await expect(cells.locator("img:not([src^='data:']), script")).toHaveCount(0);
  await expect(page.getByRole("link")).toHaveText(["web"]);
  expect(await page.evaluate(() => window.injected)).toBeUndefined();
  expect(server.connections).toBe(0);
});

test("main refuses malformed requests, and paths outside the shown folder", async ({
  folder,
  write,
  launch,
}) => {
  const text = notebookText(["const x = torch.ones(4); x"]);
  symlinkSync(write("outside.ipynb", text), join(write("shown/test.ipynb", text), "../link.ipynb"));
  const kindling = await launch("shown/test.ipynb");
  await kindling.run(0);

  const { value: versions } = await kindling.request("tensor/versions", {
    engineId: 0,
    storageIds: [...Array(64).keys()],
  });
  const view = {
    engineId: 0,
    storageId: versions.findIndex((version) => version !== null),
    dtype: "float64",
    offset: 0,
    shape: [1],
    strides: [1],
  };
  expect(await kindling.request("tensor/tile", { view })).toMatchObject({ ok: true });

  const refusals: [unknown, unknown, RegExp][] = [
    ["constructor", {}, /unknown route/],
    [7, {}, /unknown route/],
    ["engine/status", null, /malformed/],
    ["kernel/run", { notebookId: 1, runs: [{ runId: 1, cellId: "a", source: 5 }] }, /malformed/],
    ["kernel/stop", { notebookId: 99 }, /not open/],
    ["notebook/save", { notebookId: 1, text, chooseName: false, path: join(folder, "x") }, /malformed/],
    ["notebook/save", { notebookId: 1, text: "{}", chooseName: false }, /not a valid notebook/],
    ["folder/open", { tabId: 1, path: ["..", "outside.ipynb"] }, /malformed/],
    ["folder/open", { tabId: 1, path: [join(folder, "outside.ipynb")] }, /malformed/],
    ["folder/open", { tabId: 1, path: ["link.ipynb"] }, /outside the folder shown/],
    ["link/open", { url: `file://${folder}` }, /malformed/],
    ["tensor/tile", { view: { ...view, shape: [2 ** 21], strides: [0] } }, /at most/],
    ["tensor/tile", { view: { ...view, strides: [] } }, /a stride for each/],
    ["tensor/tile", { view: { ...view, offset: 0.5 } }, /malformed/],
    ["tensor/tile", { view: { ...view, offset: 2 ** 50 } }, /bounds|outside/],
    [
      "tensor/statistics",
      { scanId: 1e6, operand: { ...view, shape: [2], strides: [-(2 ** 50)] } },
      /bounds|outside/,
    ],
    ["tensor/tile", { view: { ...view, engineId: 1 } }, /another engine/],
    ["tensor/statistics", { scanId: 1e6, operand: { ...view, storageId: 2 ** 40 } }, /gone|no longer/],
    ["tensor/tile", { view: { ...view, minus: { ...view, shape: [2] } } }, /one shape/],
    ["tensor/histogram", { scanId: 1e6, operand: view, edges: [1, 0] }, /must not fall/],
    ["tensor/percentiles", { scanId: 1e6, operand: view, fractions: [2] }, /malformed/],
    [
      "tensor/overview",
      { scanId: 1e6, operand: { ...view, shape: [2 ** 21], strides: [0] }, binShape: [1] },
      /at most/,
    ],
    ["tensor/find-non-finite", { scanId: 1e6, operand: view, after: [1] }, /outside the tensor/],
  ];
  for (const [name, payload, message] of refusals) {
    expect(await kindling.request(name, payload), JSON.stringify([name, payload])).toEqual({
      ok: false,
      code: expect.stringMatching(/^[A-Z_]+$/),
      message: expect.stringMatching(message),
    });
  }
  expect(readFileSync(join(folder, "shown/test.ipynb"), "utf8")).toBe(text);

  const fromAnotherWindow = await kindling.electron.evaluate(async ({ app, BrowserWindow }) => {
    const other = new BrowserWindow({
      show: false,
      webPreferences: { preload: `${app.getAppPath()}/dist/preload/preload.cjs` },
    });
    await other.loadURL("data:text/html,");
    const reply = await other.webContents.executeJavaScript(`kindling.request("engine/status", {})`);
    other.destroy();
    return reply;
  });
  expect(fromAnotherWindow).toEqual({
    ok: false,
    code: "FAILED",
    message: "Refused a request from outside Kindling's page.",
  });
});
