import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { type Job, ScanQueue } from "./scan-queue.ts";

/** Jobs that end when the test says so. */
function setUp(elementCount: number) {
  const started: { id: string; signal: AbortSignal; end: (value: number | Promise<number>) => void }[] = [];
  const jobsOf = (ids: string): Job<number>[] =>
    [...ids].map((id) => ({
      id,
      elementCount,
      run: (signal) => new Promise((end) => started.push({ id, signal, end })),
    }));
  const finishLast = (value: number | Promise<number>) => {
    started.at(-1)!.end(value);
    return setImmediate();
  };
  const order = () => started.map(({ id }) => id).join("");
  return { queue: new ScanQueue<number>(), started, jobsOf, finishLast, order };
}

test("small scans overlap", () => {
  const { queue, jobsOf, order } = setUp(10);
  queue.start(jobsOf("abcdefghij"), () => {});
  expect(order()).toBe("abcdefgh");
});

test("a small scan does not wait behind a huge one", () => {
  const { queue, jobsOf, order } = setUp(0);
  const sizes = [1e10, 1e10, 1e7, 1e7, 10];
  queue.start(
    jobsOf("abcde").map((job, at) => ({ ...job, elementCount: sizes[at] })),
    () => {},
  );
  expect(order()).toBe("eca");
});

test("large scans go one at a time, those on screen first, and a failure holds up no other", async () => {
  const { queue, jobsOf, finishLast, order } = setUp(1e9);
  const jobs = jobsOf("abcd");
  queue.start(jobs, () => {});
  queue.prefer(["a group", "a", "d"]);
  await finishLast(1);
  await finishLast(Promise.reject(new Error("gone")));
  expect(order()).toBe("adb");
  const { find, doneCount, progress } = queue.describe(jobs);
  expect([find("a")?.value, find("d")?.error, find("b"), doneCount, progress]).toEqual([
    1,
    "gone",
    undefined,
    2,
    0.5,
  ]);
});

test("a pause stops the scan, a new start repeats only that, and new data makes findings stale", async () => {
  const { queue, started, jobsOf, finishLast, order } = setUp(1e9);
  const jobs = jobsOf("abc");
  const pause = queue.start(jobs, () => {});
  await finishLast(1);
  pause();
  expect(started[1].signal.aborted).toBe(true);
  await finishLast(Promise.reject(new Error("stopped")));
  expect([order(), queue.describe(jobs).find("b")]).toEqual(["ab", undefined]);
  queue.start(jobs, () => {})();
  expect(order()).toBe("abb");

  const reloaded = jobsOf("a");
  queue.start(reloaded, () => {});
  expect(queue.describe(reloaded).find("a")).toEqual({ value: 1, isStale: true });
  await finishLast(2);
  expect(queue.describe(reloaded).find("a")).toEqual({ value: 2, isStale: false });
});
