// Records the requests that the library sends to the addon, and sends them again with mistakes in them.
import { Worker } from "node:worker_threads";
import { addon } from "../../native/addon.ts";
import { call } from "../../native/call.ts";
import { Memory } from "../../native/memory.ts";

const { words } = addon;
const NEVER_STOPPED = new Int32Array(new SharedArrayBuffer(4));

/** Every function that reads its arguments from `words`, by name. A mistake in `exchangePaths` would move folders that are not the test's. */
export const READERS = Object.fromEntries([
  ...Object.entries(addon.routines).filter(([name]) => name !== "exchangePaths"),
  ...Object.entries(addon.scans).map(([name, scan]) => [`scans.${name}`, scan]),
  ...Object.entries(addon).filter(
    ([name, value]) =>
      typeof value === "function" &&
      !/^(watch|set|get)|claimMemory|Headroom|Pressure|Limit|liveBytes|FatalAllocations|Crashes/.test(name),
  ),
]);

const NAMES = new Map(Object.entries(READERS).map(([name, native]) => [native, name]));

/** Calls `onRequest` before each call through call.ts while `body` runs. A request keeps its storages alive. */
export async function recording(onRequest, body) {
  const prototype = Object.getPrototypeOf(call());
  const { run, view } = prototype;
  let views = [];
  // An encoding's target travels as a bare handle.
  const [targets, { encoded }] = [[], Memory];
  Memory.encoded = (define) => {
    const memory = encoded(define);
    targets.push(memory);
    return memory;
  };
  prototype.view = function (...args) {
    views.push(this.position);
    return view.apply(this, args);
  };
  prototype.run = function (native) {
    const { attachment, held, position } = this;
    onRequest({
      name: NAMES.get(native),
      words: [...words.subarray(0, position)],
      views,
      attachment,
      held: [...held, targets],
    });
    views = [];
    return run.call(this, native);
  };
  try {
    return await body();
  } finally {
    Object.assign(prototype, { run, view });
    Memory.encoded = encoded;
  }
}

export const HOSTILE_WORDS = [
  ...[
    0,
    1,
    2,
    3,
    -1,
    -2,
    -3,
    -4,
    -5,
    17,
    32,
    33,
    129,
    1024,
    1025,
    65536,
    0.5,
    NaN,
    Infinity,
    -Infinity,
    1e300,
  ],
  ...[31, 32, 40, 53].flatMap((power) => [2 ** power - 1, 2 ** power, -(2 ** power)]),
  2 ** 63,
];

/** A view is a type, an offset, a rank, and then a size and a stride for each dimension. */
const dimensionsOf = ({ words: list }, view) =>
  Array.from({ length: Math.min(list[view + 2], 40) || 0 }, (_, dim) => view + 3 + 2 * dim);

/** Each changes a copy of a request. Those that keep the views valid get past the common checks, to the entry's own. */
const MISTAKES = [
  (rng, { words: list }) => (list[rng.whole(0, list.length - 1)] = rng.pick(HOSTILE_WORDS)),
  (rng, { words: list }) => (list[rng.whole(0, list.length - 1)] += rng.pick([1, -1, 2, 7])),
  (rng, { words: list }) => (list[rng.whole(0, list.length - 1)] = rng.pick(list)),
  (rng, { words: list }) =>
    list.splice(
      rng.whole(0, list.length),
      rng.whole(0, 2),
      ...rng.list(rng.whole(0, 2), () => rng.whole(0, 3)),
    ),
  function anotherSetting(rng, request) {
    const isInView = (place) =>
      request.views.some((view) => place >= view - 1 && place < view + 3 + 2 * request.words[view + 2]);
    const place = rng.pick([...request.words.keys()].filter((each) => !isInView(each)));
    if (place !== undefined)
      request.words[place] = rng.chance(0.5) ? rng.whole(-1, 12) : rng.pick(HOSTILE_WORDS);
  },
  function anotherType(rng, { words: list, views }) {
    const [from, to] = [list[rng.pick(views)], rng.whole(0, 16)];
    for (const view of views) if (list[view] === from && rng.chance(0.8)) list[view] = to;
  },
  function anotherSize(rng, request) {
    const list = request.words;
    const places = request.views.flatMap((view) => dimensionsOf(request, view));
    const from = list[rng.pick(places)];
    const to = rng.pick([0, 0, 1, from - 1, from + 1, 2 * from, 1025, 2 ** 31, 2 ** 32 + 1, 2 ** 40]);
    const share = rng.pick([0.3, 1, 1]);
    for (const place of places.filter((each) => list[each] === from && rng.chance(share))) {
      list[place] = to;
      if (to > from) list[place + 1] = 0;
    }
  },
  function anotherStride(rng, request) {
    const place = rng.pick(request.views.flatMap((view) => dimensionsOf(request, view)));
    if (place) request.words[place + 1] = rng.pick([0, 0, 1, -1, 2 ** 53]);
  },
  function anotherRank(rng, request) {
    const list = request.words;
    const change = rng.pick([-1, 1, 1, 28]);
    const place = rng.whole(0, 3);
    for (const view of rng.chance(0.5) ? request.views.toReversed() : request.views.slice(0, 1)) {
      const start = view + 3 + 2 * Math.min(place, Math.max(list[view + 2] - 1, 0));
      list[view + 2] += change;
      list.splice(start, change < 0 ? 2 : 0, ...rng.list(Math.max(2 * change, 0), () => 1));
    }
    request.views = [];
  },
  function anotherStorage(rng, { words: list, views }) {
    if (views.length > 0) list[rng.pick(views) - 1] = list[rng.pick(views) - 1];
  },
  function anotherAttachment(rng, request) {
    const bytes = new Uint8Array(request.attachment?.byteLength ?? 8).map(() => rng.whole(0, 255));
    const isDetached = rng.chance(0.2);
    if (isDetached) structuredClone(bytes, { transfer: [bytes.buffer] });
    request.attachment = isDetached ? bytes : rng.pick([bytes, bytes.slice(1), bytes.subarray(1), undefined]);
  },
];

export function mistaken(rng, request) {
  const copy = { ...request, words: [...request.words] };
  for (let count = rng.pick([1, 1, 1, 2, 2, 3]); count > 0; count--) rng.pick(MISTAKES)(rng, copy);
  return copy;
}

/** A view can repeat one element 2^40 times, so another thread presses Stop on any call that lasts. */
export class Sender {
  /** The stop flag, and the number of calls so far. */
  #flags = new Int32Array(new SharedArrayBuffer(8));
  #watcher = new Worker(
    `const flags = require("node:worker_threads").workerData;
    for (let seen; ; seen = flags[1], Atomics.wait(flags, 1, seen, 10)) if (flags[1] === seen) Atomics.store(flags, 0, 1);`,
    { eval: true, execArgv: [], workerData: this.#flags },
  );

  /** Gives the error, if there is one. */
  async send({ name, words: list, attachment }) {
    addon.watchStopFlag(this.#flags);
    words.fill(NaN).set(list.slice(0, words.length));
    Atomics.add(this.#flags, 1, 1);
    Atomics.store(this.#flags, 0, 0);
    let cancelling;
    try {
      const result = READERS[name](attachment);
      const id = words[0];
      if (name.startsWith("scans."))
        cancelling = setTimeout(() => call().number(id).run(addon.cancelScan), 10);
      await result;
      return undefined;
    } catch (error) {
      return error;
    } finally {
      clearTimeout(cancelling);
      addon.watchStopFlag(NEVER_STOPPED);
    }
  }

  end() {
    return this.#watcher.terminate();
  }
}
