// Every route, sent what a page that had been taken over could send.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DROP_CHANNEL, REQUEST_CHANNEL } from "../app/protocol/channels.ts";
import { ROUTES } from "../app/protocol/ipc.ts";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";
import { notebookText } from "./support/notebooks.ts";
import { sampleRequests } from "./support/sample-requests.ts";

/** No field takes any of these. See raw-preload.cjs for the names. */
const NEVER_VALID = [1n, new Date(0), NaN, -Infinity, "@holes", "@cycle", "@doubling", "@deep"];
const HUGE = [2 ** 28, 2 ** 32, 2 ** 53 - 1, 1 - 2 ** 53, 1e308];

/** Where a huge number is an id that nothing has, or puts a view or an index outside its storage. */
const BOUNDED =
  /^(?!window\/arrange|tensor\/storage-bytes).*\b(engineId|notebookId|tabId|fileId|storageId|offset|shape\.\d|strides\.\d|picks\.0\.\w+|after\.0|width|height)$/;

/** JavaScript's own complaints, which would show that a check is missing. */
const UNCHECKED =
  /Cannot read prop|is not a function|is not iterable|Invalid \w*\s?(array|string) length|allocation failed|call stack/i;

interface Case {
  readonly title: string;
  readonly parts: unknown[];
  /** What the refusal must say. Without it, the request may also be served. */
  readonly refusal?: RegExp;
}

/** Each value in a payload, with a way to make the payload with another in its place. */
function* placesIn(value, path: string, put = (other) => other) {
  yield { path, value, put };
  if (typeof value !== "object" || ArrayBuffer.isView(value)) return;
  for (const [key, member] of Object.entries(value)) {
    const replace = (other) =>
      put(Array.isArray(value) ? value.with(Number(key), other) : { ...value, [key]: other });
    yield* placesIn(member, `${path}.${key}`, replace);
  }
}

function* casesOf(name: string, sample: object): Generator<Case> {
  const malformed = /^Refused a malformed/;
  for (const { path, value, put } of placesIn(sample, name)) {
    const others = (values: unknown[], refusal?: RegExp) =>
      values.map((other) => ({
        title: `${path} = ${String(other).slice(0, 30)}`,
        parts: [REQUEST_CHANNEL, name, put(other)],
        refusal,
      }));
    yield* others(NEVER_VALID, malformed);
    // A step into a variable may be of any kind.
    const wrongKind = path.endsWith(".path.1") ? undefined : malformed;
    if (typeof value === "number") {
      yield* others([String(value)], wrongKind);
      yield* others(HUGE, BOUNDED.test(path) ? /./ : undefined);
      if (!name.startsWith("tab/")) yield* others([-1, 0, 0.5]);
    } else if (typeof value === "string") yield* others(["", "__proto__", "\0\ud800", "../".repeat(30_000)]);
    else if (Array.isArray(value)) {
      yield* others(["@wrong items"], malformed);
      yield* others([[], Array(101).fill(value[0])]);
    } else if (typeof value === "object") {
      yield* others([null, [], "text"], wrongKind);
      if (value === sample) yield* others([undefined, { ...sample, path: "/", extra: 1 }], malformed);
      for (const key of Object.keys(value)) yield* others([{ ...value, [key]: undefined }]);
    }
  }
}

test("no request crashes, hangs or swells the app, and each bad one is refused", async ({
  folder,
  write,
  launch,
}) => {
  test.setTimeout(300_000);
  const text = notebookText(["const x = torch.tensor([1, 2, 3, 4])", "x.sum().item()"]);
  const path = write("test.ipynb", text);
  write("inner/a.txt", "");
  const kindling = await launch(
    path,
    write("table.csv", "a\n1\n"),
    write("m-1-of-2.pt", ""),
    write("state.pkl", Buffer.from("\x80\x02}X\x05\0\0\0epochK\x01s.", "latin1")),
  );
  const { page, electron } = kindling;
  await kindling.answerDialogs({});
  await electron.evaluate(
    ({ session, shell }, filePath) => {
      globalThis.links = [];
      shell.openExternal = async (url) => void globalThis.links.push(url);
      shell.showItemInFolder = () => {};
      session.defaultSession.registerPreloadScript({ type: "frame", filePath });
    },
    join(import.meta.dirname, "support/raw-preload.cjs"),
  );
  await Promise.all([page.waitForEvent("load"), kindling.menu("reloadWindow")]);
  await page.getByRole("tab", { name: "state.pkl" }).click();
  await expect(page.getByRole("row", { name: /epoch/ })).toBeVisible();
  await page.getByRole("tab", { name: "test.ipynb" }).click();
  await kindling.run(0);
  const view = await kindling.viewOfLength(4);
  const samples = sampleRequests(view, text, path);
  expect(Object.keys(samples).sort()).toEqual(Object.keys(ROUTES).sort());

  const send = (all: unknown[][]) =>
    page.evaluate(async (all) => {
      const replies = [];
      for (const parts of all) {
        replies.push(await window.sendRaw(...parts));
        // A reduction's id is taken until its result is freed.
        const { ok, value } = replies.at(-1);
        if (ok && value?.views)
          await window.kindling.request("tensor/cancel-scan", { engineId: 0, scanId: value.scanId });
      }
      return replies;
    }, all);
  const expectRefusals = async (cases: Case[]) => {
    const replies = await send(cases.map(({ parts }) => parts));
    const wrong = cases.flatMap(({ title, refusal }, index) => {
      const { ok, message } = replies[index];
      const isRight = ok ? !refusal : (refusal ?? /./).test(message) && !UNCHECKED.test(message);
      return isRight ? [] : `${title}: ${message?.slice(0, 200) ?? "served"}`;
    });
    expect.soft(wrong).toEqual([]);
  };
  // A notebook that the page does not show, to restart.
  await send([[REQUEST_CHANNEL, "notebook/new", { template: "empty" }]]);
  const peak = () => electron.evaluate(() => process.resourceUsage().maxRSS * 1024);
  const peakBefore = await peak();

  for (const [name, sample] of Object.entries(samples)) {
    await test.step(name, async () => {
      // The bad requests prove something only if the one that they are made from is good.
      if (/^window\/(close|reload|context-menu)$/.test(name)) ROUTES[name].schema.parse(sample);
      else expect(await send([[REQUEST_CHANNEL, name, sample]])).toMatchObject([{ ok: true }]);
      await expectRefusals([...casesOf(name, sample)]);
      if (name === "clipboard/write") await send([[REQUEST_CHANNEL, name, sample]]);
    });
  }

  const refused = (refusal: RegExp, ...parts: unknown[]): Case => ({
    title: `${parts.slice(0, 2)}`,
    parts,
    refusal,
  });
  const repeated = (...shape: number[]) => ({ ...view, shape, strides: shape.map(() => 0) });
  const many = (kind: string, y: object) => ({ kind, series: Array(100).fill({ label: "", x: y, y }) });
  await kindling.answerDialogs({ save: join(folder, "wide.csv") });
  await expectRefusals([
    ...[...NEVER_VALID, undefined, "", "toString"].map((name) =>
      refused(/unknown route/, REQUEST_CHANNEL, name, {}),
    ),
    ...[...NEVER_VALID, undefined, path, [""], ["test.ipynb"], [[path]]].map((paths) =>
      refused(/not a file on a disk/, DROP_CHANNEL, paths),
    ),
    refused(/At most 1000/, DROP_CHANNEL, Array(1001).fill(path)),
    ...["file:///", "javascript:1", "smb://example.invalid/a", "--flag"].map((url) =>
      refused(/malformed/, REQUEST_CHANNEL, "link/open", { url }),
    ),
    ...["@holes", "@cycle", "@doubling"].map((vast) =>
      refused(/malformed/, REQUEST_CHANNEL, "notebook/change", {
        notebookId: 1,
        change: { modified: true, heard: 0, cells: [], state: {}, metadata: { vast } },
      }),
    ),
    ...[repeated(2 ** 40), repeated(2 ** 40, 0), repeated(...Array(32).fill(2 ** 52))].map((operand) =>
      refused(/too many/, REQUEST_CHANNEL, "values/text", { operand }),
    ),
    refused(/at most/, REQUEST_CHANNEL, "tensor/tile", { view: repeated(2 ** 40) }),
    refused(/at most/, REQUEST_CHANNEL, "tensor/overview", {
      scanId: 1e6,
      operand: repeated(2 ** 40),
      binShape: [1],
    }),
    refused(/./, REQUEST_CHANNEL, "tensor/statistics", {
      scanId: 1e6,
      operand: repeated(...Array(32).fill(2 ** 52)),
    }),
    refused(/not repeated/, REQUEST_CHANNEL, "plot/sample", {
      chart: many("line", repeated(2 ** 28)),
      width: 1,
      height: 1,
    }),
    refused(/at most/, REQUEST_CHANNEL, "plot/sample", {
      chart: many("hist", { ...view, shape: [2 ** 20] }),
      width: 1,
      height: 1,
    }),
    refused(/over the limit/, REQUEST_CHANNEL, "export/values", {
      exportId: 1,
      title: "",
      operand: repeated(2, 2 ** 40),
      format: "csv",
    }),
  ]);
  const [{ value: dropped }] = await send([
    [DROP_CHANNEL, [`${path}\0`, join(folder, "absent"), `/${"a".repeat(5000)}`]],
  ]);
  expect(dropped).toMatchObject({
    files: [],
    failures: Array(3).fill(expect.stringMatching(/^Could not open/)),
  });

  expect((await peak()) - peakBefore).toBeLessThan(400e6);
  expect(await electron.evaluate(() => globalThis.links)).toEqual([samples["link/open"].url]);
  expect(readFileSync(path, "utf8")).toBe(text);
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("9");
  await expect(kindling.alerts).toHaveCount(0);
});
