import { expect, type Page, test } from "@playwright/test";
import { zipSync } from "fflate";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { ENGINE_SWITCH } from "../../app/cli/switches.js";
import { npyFile } from "../../app/formats/testing/files.ts";
import { notebookText } from "../support/notebooks.ts";
import { changes, deb, NOBODY, root, statusOf, system, User } from "./system.ts";

test.describe.configure({ mode: "serial" });

const jpegs = JSON.parse(readFileSync(join(root, "app/formats/image/testing/jpegs.json"), "utf8")) as {
  grey: { file: string; pixels: string };
};

let user: User;

function write(name: string, contents: string | Uint8Array) {
  const path = join(user.home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

const shell = (line: string, options = {}) => user.run(["sh", "-c", line], options);

test.beforeAll(() => {
  user = new User(mkdtempSync(join(tmpdir(), "kindling дом ")));
  write("work/a.h5", gunzipSync(readFileSync(join(root, "app/formats/hdf5/testing/fixture.h5.gz"))));
});

test.afterAll(() => rmSync(user.home, { recursive: true, force: true, maxRetries: 3 }));

test("installs, with an icon, notices and file types, and takes no common type", () => {
  system("dpkg", "--install", deb);
  expect(system("dpkg", "--verify", "kindling")).toBe("");
  expect(system("dpkg-query", "-Wf", "${Depends}", "kindling")).toMatch(/libc6 \(>= 2\.\d+\)/);
  expect(system("desktop-file-validate", "/usr/share/applications/kindling.desktop")).toBe("");
  expect(String(readFileSync("/usr/share/icons/hicolor/48x48/apps/kindling.png"))).toContain("PNG");

  const opensIn = (name: string) => {
    write(`types/${name}`, "\x01\x02");
    const { stdout } = user.run(["gio", "info", "-a", "standard::content-type", `types/${name}`]);
    return user
      .run(["gio", "mime", /content-type: (\S+)/.exec(stdout)![1]])
      .stdout.includes("kindling.desktop");
  };
  const ours = ["a.ipynb", "a.npy", "a.npz", "a.safetensors", "a.pt", "a.t7", "a.h5"];
  expect([...ours, "a.csv", "a.png", "a.jpg"].filter(opensIn)).toEqual(ours);

  const notices = readFileSync("/usr/share/doc/kindling/THIRD-PARTY-NOTICES.txt", "utf8");
  const titles = [...notices.matchAll(/^={100}\n(.*)\nLicence/gm)].map(([, title]) => title).join("\n");
  const expected = [
    "Electron",
    "OpenBLAS",
    "Highway",
    "omp",
    "ISA-L",
    "Zstandard",
    "libjpeg-turbo",
    "monaco-editor",
    "react-dom",
    "katex",
    "jetbrains-mono",
  ];
  expect(expected.filter((name) => !titles.includes(name))).toEqual([]);
  // The archive starts with its listing.
  const archive = readFileSync("/opt/kindling/resources/app.asar");
  const listing = JSON.parse(archive.toString("utf8", 16, 16 + archive.readUInt32LE(12)));
  const packages = Object.entries(listing.files.node_modules.files).flatMap(([name, { files }]) =>
    name.startsWith("@") ? Object.keys(files).map((inner) => `${name}/${inner}`) : [name],
  );
  expect(packages).toContain("papaparse");
  expect(packages.filter((name) => !titles.includes(`\n${name} `))).toEqual([]);
  expect(existsSync("/opt/kindling/LICENSES.chromium.html")).toBe(true);
});

test("the fuses are set, and the environment cannot run code in the app", () => {
  const program = readFileSync("/opt/kindling/kindling-app");
  const sentinel = "dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX";
  const start = program.indexOf(sentinel) + sentinel.length + 2;
  // RunAsNode, cookie encryption, NODE_OPTIONS, --inspect, integrity, only the archive, snapshot, file: privileges.
  expect(program.toString("latin1", start, start + 8)).toBe("00001100");

  write("preload.cjs", "console.log('preloaded')");
  const env = { ELECTRON_RUN_AS_NODE: "1", NODE_OPTIONS: "--require ./preload.cjs" };
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  expect(user.run(["kindling", "--version"], { env })).toEqual({
    status: 0,
    stdout: `${version}\n`,
    stderr: "",
  });
});

const ODD_ARGUMENTS = ["--version", "--type=renderer", "--inspect-brk", "--", " a b ", "", "a:b", "-é"];

/** A script, and what Node makes of it. */
const SCRIPTS = [
  {
    source: `import { readFileSync } from "node:fs"; import { pbkdf2 } from "node:crypto";
      console.log(JSON.stringify(process.argv.slice(2)), readFileSync(0, "utf8"));
      await WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
      setInterval(() => {}, 1000).unref();
      pbkdf2("a", "b", 50_000, 8, "sha1", () => setTimeout(() => (process.exitCode = 7), 5));
      process.once("beforeExit", (code: number) => setImmediate(() => console.log("again", code)));
      process.on("exit", (code) => console.error("exit", code));`,
    status: 7,
    stdout: `${JSON.stringify(ODD_ARGUMENTS)} typed\nagain 7\n`,
    stderr: "exit 7\n",
  },
  {
    source: `for await (const piece of process.stdin) process.stdout.write(String(piece).repeat(100_000));`,
    status: 0,
    stdout: "typed".repeat(100_000),
    stderr: "",
  },
  { source: `process.exitCode = 4; process.exit(); console.log("no")`, status: 4, stdout: "", stderr: "" },
  { source: `Promise.reject(new Error("lost"))`, status: 1, stderr: expect.stringMatching(/^Error: lost\n/) },
  { source: `help(torch.quantile)`, status: 0, stdout: expect.stringContaining("torch.quantile(input, q") },
  { source: `await new Promise(() => {})`, status: 13, stderr: expect.stringContaining("top-level await") },
  { source: `process.kill(process.pid, "SIGINT"); for (;;);`, status: "SIGINT", stdout: "", stderr: "" },
  {
    source: `const waiting = setInterval(() => {}, 1000);
      process.on("SIGTERM", () => clearInterval(waiting) ?? console.log("heard")); process.kill(process.pid);`,
    status: 0,
    stdout: "heard\n",
    stderr: "",
  },
];

test("with no display, a script runs as it does under Node", () => {
  for (const { source, ...expected } of SCRIPTS) {
    write("script.ts", source);
    const words = ["run", "script.ts", ...ODD_ARGUMENTS];
    const node = spawnSync(process.execPath, [join(root, "app/cli/kindling.js"), ...words], {
      cwd: user.home,
      env: {},
      input: "typed",
      encoding: "utf8",
    });
    const installed = user.run(["kindling", ...words], { input: "typed" });
    expect(installed, source).toMatchObject(expected);
    expect(installed, source).toEqual({
      status: node.status ?? node.signal,
      stdout: node.stdout,
      stderr: node.stderr,
    });
  }
});

const SAVED = ["npy", "npz", "safetensors", "pt", "t7", "csv", "png"];

test("with no display, the other commands work, for root too", () => {
  write("table.csv", "1,2\n3,4\n");
  write("other.csv", "1,2\n3,5\n");
  expect(shell("kindling convert table.csv table.npy && kindling diff table.npy other.csv")).toEqual({
    status: 1,
    stdout: expect.stringContaining("1 of 4"),
    stderr: "",
  });
  expect(user.run(["kindling", "inspect", "work/a.h5"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("numbers.float32"),
    stderr: expect.not.stringContaining("Deprecat"),
  });
  expect(user.run(["kindling", ...Array(2000).fill("table.csv")]).stderr).toContain("too many files");
  const inspected = user.run(["kindling", "inspect", "table.npy", "--json"], { id: 0 });
  expect(inspected.stderr).toBe("");
  expect(JSON.parse(inspected.stdout).tensors).toMatchObject([{ shape: [2, 2], max: 4 }]);
  expect(user.run(["kindling", "--help"])).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^Usage/),
    stderr: "",
  });
  expect(user.run(["kindling", "walk"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("unknown command"),
  });
  expect(user.run(["kindling"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("needs a display"),
  });

  write("plot.ipynb", notebookText(["plot([1, 4, 2], { title: 'Loss' })"]));
  expect(shell("kindling run plot.ipynb --output installed.ipynb")).toMatchObject({ status: 0, stderr: "" });
  const inHome = (name: string) => join(user.home, name);
  system(
    "node",
    join(root, "app/cli/kindling.js"),
    "run",
    inHome("plot.ipynb"),
    "--output",
    inHome("node.ipynb"),
  );
  // The same bytes only if resvg and its fonts were found.
  const [ours, nodes] = ["installed.ipynb", "node.ipynb"].map(
    (name) => JSON.parse(readFileSync(inHome(name), "utf8")).cells[0].outputs[0].data["image/png"],
  );
  expect([ours.length > 1000, ours]).toEqual([true, nodes]);
  expect(existsSync(inHome(".config"))).toBe(false);
});

/** The kernel's word for it, about each process that draws a page. */
async function expectSandbox(page: Page, app: number) {
  const session = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  expect(renderers.length).toBeGreaterThan(0);
  expect(parseInt(statusOf(app).Uid)).toBe(NOBODY);
  for (const pid of renderers) {
    expect(statusOf(pid)).toMatchObject({ Seccomp: "2", NoNewPrivs: "1" });
    for (const kind of ["pid", "net"])
      expect(readlinkSync(`/proc/${pid}/ns/${kind}`)).not.toBe(readlinkSync(`/proc/${app}/ns/${kind}`));
  }
}

test("an ordinary user runs the tour in the sandbox, and later commands add tabs in every format", async () => {
  expect(user.run(["ls", "-A", root]).stdout).toBe("");
  const { kindling, child } = await user.openWindow();
  const { page } = kindling;
  await expect(page.getByRole("heading", { name: "A tour of Kindling" })).toBeVisible();
  await kindling.runAll();
  const codeCells = page.getByRole("article", { name: "Code cell" });
  expect(await codeCells.count()).toBeGreaterThan(3);
  for (const cell of await codeCells.all()) await expect(cell).toHaveAttribute("data-state", "ok");
  expect(await page.evaluate(() => [...document.fonts].map(({ status }) => status))).not.toContain("error");

  await page.keyboard.press("Shift+F1");
  await page.getByRole("option", { name: "Getting started" }).click();
  await expect(page.getByRole("img", { name: "one NaN" })).toHaveJSProperty("naturalWidth", 1440);
  await page.keyboard.press("Escape");

  await expectSandbox(page, child.pid!);
  expect(readFileSync(`/proc/${child.pid}/cmdline`, "utf8")).toContain(ENGINE_SWITCH);
  const mapped = readFileSync(`/proc/${child.pid}/maps`, "utf8").match(/\/.*/g)!;
  for (const library of [/kindling\.node$/, /libopenblas/, /lib[gi]?omp/, /libgfortran/]) {
    const folders = new Set(mapped.filter((path) => library.test(path)).map(dirname));
    expect([...folders], String(library)).toEqual(["/opt/kindling/resources/app.asar.unpacked/dist/addon"]);
  }

  write("work/node_modules/seven/package.json", `{ "type": "module", "exports": "./index.js" }`);
  write("work/node_modules/seven/index.js", "export default 7");
  write("work/twice.ts", "export const twice = (x: Tensor): Tensor => x + x");
  write("work/a.jpg", Buffer.from(jpegs.grey.file, "base64"));
  write("work/latin.csv", Buffer.from("caf\xe9\n5\n", "latin1"));
  write(
    "work/packed.npz",
    zipSync({ "x.npy": npyFile({ descr: "<f4", shape: [1], data: Float32Array.of(6) }) }),
  );
  const samples = ["gguf/testing/types.gguf", "tiff/testing/pyramid.ome.tif", "pickle/testing/zlib.joblib"];
  for (const sample of samples)
    write(`work/${basename(sample)}`, readFileSync(join(root, "app/formats", sample)));
  const cells = [
    `import seven from "seven"; import { twice } from "./twice.ts"; String(twice(torch.tensor([seven]))[0])`,
    `${JSON.stringify(SAVED)}.map((extension) => {
      const x = torch.ByteTensor([[1, 2], [3, 4]]);
      const isKeyed = /npz|safetensors/.test(extension);
      torch.save(isKeyed ? { x } : x, "a." + extension);
      const loaded = torch.load("a." + extension);
      return Number((isKeyed ? loaded.x : loaded).sum());
    }).join()`,
    `[torch.load("a.jpg")[0, 0, 0], torch.load("latin.csv", { encoding: "latin1" }).sum(), torch.load("packed.npz").x.sum()].map(Number).join()`,
    `torch.save(torch.ones(9, 9), "a.zarr", { compressor: "blosc" });
    [torch.load("a.zarr").sum().item(), torch.storedAs(torch.load("types.gguf").Q4_K).type, torch.load("pyramid.ome.tif").__attributes__.channels[1], typeof torch.load("zlib.joblib")].join()`,
    `console.log("started"); /(a+)+b/.test("a".repeat(99))`,
  ];
  write("work/формат ы.ipynb", notebookText(cells));
  system("chown", "-R", String(NOBODY), join(user.home, "work"));
  const command = (...files: string[]) =>
    user.run(["kindling", ...files], { cwd: join(user.home, "work"), env: user.display });
  const tabs = page.getByRole("tablist", { name: "Open files" });

  expect(command("формат ы.ipynb").status).toBe(0);
  await expect(tabs.getByRole("tab", { selected: true })).toHaveText("формат ы.ipynb");
  for (const [index, text] of [
    "14",
    SAVED.map(() => 10).join(),
    `${Buffer.from(jpegs.grey.pixels, "base64")[0]},5,6`,
    "81,Q4_K,GFP,object",
  ].entries()) {
    await kindling.run(index);
    await expect(kindling.output(index)).toContainText(text);
  }
  // Only V8's inspector can stop a regex, and a fuse has shut the way to it from outside.
  await kindling.start(4);
  await expect(kindling.output(4)).toContainText("started");
  await kindling.button("Stop").click();
  await kindling.expectState(4, "stopped");

  expect(command("a.h5", "absent.npy", "../work/a.npy").status).toBe(0);
  await expect(tabs.getByRole("tab")).toHaveText(["Tour.ipynb", "формат ы.ipynb", "a.h5", "a.npy"]);
  await expect(page.getByRole("treegrid")).toContainText("numbers");
  await expect(kindling.alerts).toContainText("Could not open absent.npy");
  expect(readdirSync(join(user.home, ".config/Kindling/recovery"))).toHaveLength(1);
  expect(kindling.pageErrors).toEqual([]);

  // The lock that this leaves behind must not keep the next start from its work.
  await expect
    .poll(() => system("grep", "-rl", "a.h5", join(user.home, ".config/Kindling/recovery")))
    .toContain("tabs");
  child.kill("SIGKILL");
  await once(child, "exit");
});

test("after kill -9 the tabs come back, and the sandbox needs no user namespaces", async () => {
  const { kindling, child } = await user.openWindow("--disable-namespace-sandbox");
  await expect(kindling.page.getByRole("tablist", { name: "Open files" })).toContainText("формат ы.ipynb");
  await expectSandbox(kindling.page, child.pid!);
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a command that opens the window gives the terminal back", async () => {
  const settings = join(user.home, ".config/Kindling/settings.json");
  const lock = join(user.home, ".config/Kindling/SingletonLock");
  copyFileSync(join(user.home, "table.npy"), join(user.home, "-dash.npy"));
  expect(user.run(["kindling", "--", "-dash.npy"], { env: user.display })).toEqual({
    status: 0,
    stdout: "",
    stderr: "",
  });
  await expect.poll(() => readFileSync(settings, "utf8")).toContain("-dash.npy");
  process.kill(Number(/\d+$/.exec(readlinkSync(lock))![0]), "SIGTERM");
  await expect.poll(() => spawnSync("pgrep", ["--runstates", "R,S,D", "kindling-app"]).status).toBe(1);
});

test("is removed cleanly, and leaves the user's data", () => {
  system("dpkg", "--remove", "kindling");
  expect(spawnSync("dpkg-query", ["--status", "kindling"]).status).toBe(1);
  const changed = readdirSync(changes, { recursive: true, encoding: "utf8" });
  expect(changed).toContain("var/lib/dpkg/status");
  expect(changed.filter((path) => /kindling|x-numpy|^opt\//.test(path))).toEqual([]);
  for (const cache of ["/usr/share/mime/globs2", "/usr/share/applications/mimeinfo.cache"])
    expect(readFileSync(cache, "utf8")).not.toMatch(/kindling|safetensors/);
  expect(existsSync(join(user.home, ".config/Kindling/settings.json"))).toBe(true);
});
