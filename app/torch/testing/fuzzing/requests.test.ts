// Whatever the addon is sent, it answers or throws. A crash ends this file's process, which fails the run.
import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { lastingFolder } from "../../../testing/folder.ts";
import { torch } from "../../../library/torch.ts";
import { addon, kernel } from "../../native/addon.ts";
import { collectGarbage } from "../../native/collector.ts";
import { anyEntry } from "../entries.ts";
import { inner } from "../fusion.ts";
import { useFormats } from "./format-requests.ts";
import { Rng, ROUNDS, SEED, trace } from "./rng.ts";
import { OPERATION_CASES } from "./operations.ts";
import { OTHER_CASES } from "./other-cases.ts";
import { HOSTILE_WORDS, READERS, Sender, mistaken, recording } from "./requests.ts";

const KINDS = ["range", "type", "memory", "budget", "file", "stopped", "STORAGE_GONE"];
/** Their first word names a kernel, and each kernel gets requests of its own. */
const DRIVERS = {
  elementwise: addon.elementwiseKernels,
  reduce: addon.reductionKernels,
  sample: addon.samplingKernels,
};
const MOST_KEPT = 6 * Math.min(ROUNDS, 8);

const folder = lastingFolder();
writeFileSync(join(folder, "table.csv"), "a,b,c\n" + '1.5,"x",-2\n'.repeat(20_000));
const descriptor = openSync(join(folder, "table.csv"), "r");
const sender = new Sender();
afterAll(async () => {
  await sender.end();
  closeSync(descriptor);
});

/** Valid requests, by the name of their function. */
const recorded = Object.fromEntries(Object.keys(READERS).map((name) => [name, []]));

function keep(request) {
  const { name, words } = request;
  if (!name) return;
  const alike =
    name in DRIVERS ? recorded[name].filter((other) => other.words[0] === words[0]) : recorded[name];
  if (alike.length < (name in DRIVERS ? MOST_KEPT / 2 : MOST_KEPT)) recorded[name].push(request);
}

/** Finds a type and a number of operands that each kernel takes. */
async function keepEachKernel() {
  for (const [name, kernels] of Object.entries(DRIVERS)) {
    for (const position of kernels.keys()) {
      for (const dtype of ["float64", "int64", "bool", "complex128"]) {
        const [output, input] = [torch.ones(3, 5, { dtype }), torch.ones(5, 3, { dtype }).t()];
        const lists = {
          elementwise: [
            [output, input, null, null],
            [output, input, input, null],
            [output, input, input, input],
          ],
          reduce: [[1, output.select(1, 0), input]],
          sample: [[1n, 1n, output]],
        };
        for (const list of lists[name]) {
          let sent;
          const send = async () => anyEntry(name)(position, dtype, ...list);
          await recording((request) => (sent = request), send).then(
            () => keep(sent),
            () => {},
          );
        }
      }
    }
  }
}

/** Those that do not go through call.ts, and those of the file readers. */
function keepTheRest() {
  const tensor = torch.ones(300);
  const [{ handle }, id] = [tensor.memory, tensor.cdata.storageId];
  const bytes = (source) => [source, 1, 0, 1, 4, 1];
  const requests = {
    allocate: [100, 1],
    mapFile: [descriptor, 100, 0, ...bytes(-3)],
    separate: [handle, 8, 80, 8],
    resize: [handle, 2400],
    readFloating: [1, handle, 8],
    runSmallKernel: [1, kernel("elementwise", "add"), 300, handle, 0, handle, 0, -1, 2],
    readFile: [...bytes(handle), descriptor, 0],
    swapBytes: bytes(handle),
  };
  for (const name of ["address", "deviceIndex", "isEncoded", "heldVersion", "publish", "byteLength"])
    requests[name] = [handle];
  for (const name of ["open", "version", "publishedBytes", "cancelScan", "scanProgress"])
    requests[name] = [id];
  for (const [name, words] of Object.entries(requests))
    keep({ name, words, views: [], attachment: new Uint8Array(4), held: [tensor] });
  torch.load(join(folder, "table.csv"));
  useFormats(folder, descriptor);
  anyEntry("chaseBand")(torch.randn(9, 12), 0, 9);
  anyEntry("bidiagonalValues")(torch.randn(5), torch.randn(4));
  // These would take chance many rounds.
  const [input, weight] = [torch.randn(30, 20).requiresGrad_(), torch.randn(20).requiresGrad_()];
  torch.nn.functional.layerNorm(input, 20, weight).softmax(0).sum().backward();
  inner(tensor, "div", 3).add(tensor);
  inner(inner(input.detach(), "sub", weight.detach()), "half").sum(1);
  torch.nn.functional.scaledDotProductAttention(input, input, input, torch.ones(30), 0.5).sum().backward();
}

const isUnused = () =>
  Object.entries(recorded).flatMap(([name, requests]) =>
    (DRIVERS[name] ?? [name]).filter(
      (_, place) => !requests.some(({ words }) => !DRIVERS[name] || words[0] === place),
    ),
  );

beforeAll(async () => {
  const rng = new Rng("recording");
  await keepEachKernel();
  await recording(keep, keepTheRest);
  // Most operations use the same few entries. Those that reach no other are run only now and then.
  let cases;
  for (let round = 0; round < 200 && (round < Math.min(ROUNDS, 8) || isUnused().length > 0); round++) {
    if (round % 8 === 0) cases = [...OPERATION_CASES, ...OTHER_CASES].map(([, runCase]) => runCase);
    const promising = [];
    for (const runCase of cases) {
      let isRare = false;
      const note = (request) => {
        keep(request);
        isRare ||= !(request.name in DRIVERS) && request.name !== "copy";
      };
      if (!(await recording(note, () => runCase(rng, "gradients"))) || isRare) promising.push(runCase);
    }
    cases = promising;
  }
}, 300_000);

/** Where a mistake could name another of the process's files, this names the test's own again. */
function keepToOwnFile({ name, words }) {
  const place = {
    mapFile: 0,
    readFile: 4 + 2 * words[3],
    encodeFile: 2 + words[1],
    encodeClosedFile: 2 + words[1],
  }[name];
  if (words[place] >= 0 && words[place] < 2 ** 20) words[place] = descriptor;
}

async function readSomeOf(handle) {
  addon.words[0] = handle;
  if (addon.byteLength() < 1e7) await expectAnswer({ name: "decodeStorage", words: [handle] });
}

async function expectAnswer(request) {
  trace(() => `${request.name} ${request.words.join(" ")} (${request.attachment?.byteLength})`);
  const error = await sender.send(request);
  if (error && !KINDS.includes(error.code))
    throw new Error(`${request.name} ${request.words.join(" ")}`, { cause: error });
  // An encoding does its work only when it is read.
  if (!error && request.name.startsWith("encode")) await readSomeOf(request.words[0]);
  // Storages of gigabytes would pile up, and each refusal would count their pages again.
  if (!error && request.name === "allocate" && request.words[0] > 2 ** 30) collectGarbage();
  return error;
}

test("every function and kernel has a request to start from", () => expect(isUnused()).toEqual([]));

describe(`with seed ${SEED}, mistakes in a request do no harm:`, { timeout: 120_000 * ROUNDS }, () => {
  test.each(Object.keys(READERS))("%s", async (name) => {
    const rng = new Rng(name);
    const requests = recorded[name];
    for (let count = ROUNDS * (DRIVERS[name] ? 1500 : 250); count > 0; count--) {
      addon.setInstructionSet(rng.pick(addon.instructionSets));
      const request = rng.chance(0.03)
        ? {
            name,
            words: rng.list(60, () => (rng.chance(0.8) ? rng.whole(-4, 4) : rng.pick(HOSTILE_WORDS))),
          }
        : mistaken(rng, rng.pick(requests));
      keepToOwnFile(request);
      await expectAnswer(request);
    }
    addon.setInstructionSet(addon.instructionSets[0]);
    expect(await expectAnswer({ name, words: [] })).toBeInstanceOf(Error);
  });
});
