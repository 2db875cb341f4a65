import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { newCell, starIsMatmul } from "../../app/notebook/notebook.ts";
import { temporaryFolder } from "../../scripts/testing/folder.js";
import { claimJournals } from "./claim.ts";
import { Journal } from "./journal.ts";
import { AppendLog } from "./append-log.ts";
import { isAbandoned, ownedName } from "./owner.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "Date"] }));
afterEach(() => void vi.useRealTimers());

const cell = (id, source, outputs = []) => ({ ...newCell("code"), id, source, outputs });
const printed = (text) => [{ kind: "stream", stream: "stdout", text }];
const sources = ({ unsaved }) => unsaved.notebook.cells.map(({ source }) => source);

function journalled(cells) {
  const root = temporaryFolder().path("recovery");
  const problems = [];
  let session;
  const draw = vi.fn(async ({ title }) => `picture of ${title}`);
  const journal = new Journal({
    root,
    draw,
    session: () => session,
    onProblem: (text) => problems.push(text),
  });
  const notebook = { metadata: { lab: 1 }, rest: {} };
  const show = (cells) => {
    const unsaved = cells && {
      name: "a.ipynb",
      modified: true,
      digest: "d",
      notebook: { ...notebook, cells },
    };
    const tabs = [
      { id: 2, path: "/b.npy" },
      { id: 1, path: "/a.ipynb", runningCellId: "a", unsaved },
    ];
    session = { tabs, activeId: 1 };
    journal.noteChange();
  };
  show(cells);
  vi.advanceTimersByTime(2000);
  const [name] = readdirSync(root);
  const file = (part) => join(root, name, part);
  /** The folder gets the name of an earlier process with this one's id. */
  const crash = () => {
    vi.clearAllTimers();
    renameSync(join(root, name), join(root, name.split("-").with(2, "earlier").join("-")));
    return claimJournals(root);
  };
  return { root, journal, draw, problems, show, file, crash };
}

test("tabs come back in order, with text, outputs as stored ones, and the running cell", () => {
  const tensor = { kind: "tensor", text: "1 2", view: { storageId: 7 } };
  const { show, crash } = journalled([cell("a", "one"), cell("b", "two")]);
  show([cell("__proto__", "new\n\u2028旧"), cell("a", "one", [tensor])]);
  vi.advanceTimersByTime(2000);
  const { sessions, problems } = crash();
  expect(problems).toEqual([]);
  expect(sessions).toMatchObject([
    {
      activeId: 1,
      tabs: [{ path: "/b.npy" }, { path: "/a.ipynb", runningCellId: "a", unsaved: { digest: "d" } }],
    },
  ]);
  const tab = sessions[0].tabs[1];
  expect(sources(tab)).toEqual(["new\n\u2028旧", "one"]);
  expect(tab.unsaved.notebook.metadata).toEqual({ lab: 1, kindling: { version: 2 } });
  expect(tab.unsaved.notebook.cells[1].outputs).toMatchObject([
    { kind: "stored", json: { data: { "text/plain": ["1 2"] } } },
  ]);
});

test("a notebook that a journal holds without a version keeps * as the matrix product", () => {
  const { file, crash } = journalled([cell("a", "m * m")]);
  const written = readFileSync(file("1.text.jsonl"), "utf8");
  const older = written.replace(',"kindling":{"version":2}', "");
  expect(older).not.toBe(written);
  writeFileSync(file("1.text.jsonl"), older);
  expect(starIsMatmul(crash().sessions[0].tabs[1].unsaved.notebook.metadata)).toBe(true);
});

test("unbroken typing is written as it goes, and touches no output", () => {
  const heavy = cell("a", "", printed("x".repeat(5e6)));
  const { show, file } = journalled([heavy]);
  const outputs = statSync(file("1.outputs.jsonl"));
  for (let key = 1; key <= 100; key++) {
    show([{ ...heavy, source: `typed ${key}.` }]);
    vi.advanceTimersByTime(50);
    if (key % 2 === 0) expect(readFileSync(file("1.text.jsonl"), "utf8")).toContain(`typed ${key}.`);
  }
  expect(statSync(file("1.text.jsonl")).size).toBeLessThan(5000);
  expect(statSync(file("1.outputs.jsonl"))).toMatchObject({ size: outputs.size, ino: outputs.ino });
});

test("a journal stays in proportion to what it holds", () => {
  const { show, file, crash } = journalled([]);
  for (let edit = 0; edit < 100; edit++) {
    show([cell("a", String(edit).padEnd(100_000))]);
    vi.advanceTimersByTime(100);
  }
  expect(statSync(file("1.text.jsonl")).size).toBeLessThan(1_500_000);
  expect(sources(crash().sessions[0].tabs[1])[0].trim()).toBe("99");
});

test("a save removes the notebook's text, and a clean close everything", () => {
  const { root, journal, show, file } = journalled([cell("a", "one")]);
  show(undefined);
  vi.advanceTimersByTime(100);
  expect(readdirSync(file(""))).toEqual(["tabs.jsonl"]);
  journal.discard();
  show([cell("a", "late")]);
  vi.advanceTimersByTime(2000);
  expect(readdirSync(root)).toEqual([]);
});

test.each([
  ["a torn line", "1.text.jsonl", (path) => appendFileSync(path, '["cell a",{"type":"co')],
  ["a list of tabs that is zeros", "tabs.jsonl", (path) => writeFileSync(path, "\0".repeat(99))],
  [
    "outputs of the wrong shape",
    "1.outputs.jsonl",
    (path) => appendFileSync(path, '["cell a",{"outputs":7}]\n'),
  ],
  ["an order of the wrong shape", "1.text.jsonl", (path) => appendFileSync(path, '["order",7]\n')],
])("%s is told once, loses no other text, and is kept", (_name, part, damage) => {
  const { root, file, crash } = journalled([cell("a", "one"), cell("b", "two")]);
  damage(file(part));
  const bytes = readFileSync(file(part));
  const { sessions, folders, problems } = crash();
  const kept = join(root, readdirSync(root)[0]);
  expect(sessions[0].tabs.at(-1).path).toBe("/a.ipynb");
  expect(sources(sessions[0].tabs.at(-1))).toEqual(["one", "two"]);
  expect(problems).toEqual([expect.stringContaining(`kept in ${kept}`)]);
  expect([folders, readFileSync(join(kept, part))]).toEqual([[], bytes]);
  expect(claimJournals(root)).toEqual({ sessions: [], folders: [], problems: [], explanations: [] });
});

test("a damaged journal goes after 30 days", () => {
  const { root, file, crash } = journalled([cell("a", "one")]);
  appendFileSync(file("1.text.jsonl"), "[");
  crash();
  const countAfter = (days) => {
    vi.advanceTimersByTime(days * 86_400_000);
    claimJournals(root);
    return readdirSync(root).length;
  };
  expect([countAfter(29), countAfter(2)]).toEqual([1, 0]);
});

test("a plot that never rests is drawn now and then, and comes back with its last picture", async () => {
  const plot = (title) => ({ kind: "plot", text: "a plot", displayId: 1, figure: { title } });
  const { show, draw, crash } = journalled([cell("a", "", [plot(0)])]);
  expect(draw).not.toHaveBeenCalled();
  for (let step = 1; step <= 100; step++) {
    show([cell("a", "", [plot(step)])]);
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(draw).toHaveBeenCalledTimes(2);
  const [{ json }] = crash().sessions[0].tabs[1].unsaved.notebook.cells[0].outputs;
  expect(json.data["image/png"]).toBe(`picture of ${draw.mock.lastCall[0].title}`);
});

test("a journal taken over goes after a failed write, also when nothing is unsaved", () => {
  const { root, journal, file } = journalled(undefined);
  const adopted = join(root, "adopted");
  mkdirSync(adopted);
  vi.spyOn(AppendLog.prototype, "flush").mockImplementationOnce(() => {
    throw new Error("No space left");
  });
  journal.adopt([adopted]);
  expect(existsSync(adopted)).toBe(true);
  vi.advanceTimersByTime(5000);
  expect([existsSync(adopted), existsSync(file("tabs.jsonl"))]).toEqual([false, true]);
});

test("a newer version's journal is left for that version", () => {
  const { root, file, crash } = journalled([cell("a", "one")]);
  writeFileSync(file("tabs.jsonl"), '["version",2]\n');
  expect(crash()).toEqual({
    sessions: [],
    folders: [],
    explanations: [],
    problems: [expect.stringContaining("A newer Kindling")],
  });
  expect(readdirSync(root).filter(isAbandoned)).toHaveLength(1);
});

test("a write that fails is told once and tried again, and the journal taken over stays until then", () => {
  const { root, journal, problems, show, file, crash } = journalled([cell("a", "one")]);
  const adopted = join(root, "adopted");
  mkdirSync(adopted);
  rmSync(file("1.text.jsonl"));
  mkdirSync(file("1.text.jsonl"));
  show([cell("a", "two")]);
  journal.adopt([adopted]);
  vi.advanceTimersByTime(10_000);
  expect(problems).toEqual([expect.stringContaining("Could not write the recovery journal")]);
  expect(existsSync(adopted)).toBe(true);

  rmSync(file("1.text.jsonl"), { recursive: true });
  vi.advanceTimersByTime(5000);
  expect(existsSync(adopted)).toBe(false);
  expect(sources(crash().sessions[0].tabs[1])).toEqual(["two"]);
});

test("a journal belongs to its process until that ends, and to its machine always", async () => {
  const child = spawn(process.execPath, ["-e", "process.stdin.resume()"]);
  const name = ownedName(child.pid);
  expect(isAbandoned(name)).toBe(false);
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(isAbandoned(name)).toBe(true);
  expect(isAbandoned(name.split("-").with(0, "other").join("-"))).toBe(false);
});
