import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { type Job, Survey } from "./survey.ts";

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
  return { survey: new Survey<number>(), started, jobsOf, finishLast, order };
}

test("small scans overlap", () => {
  const { survey, jobsOf, order } = setUp(10);
  survey.start(jobsOf("abcdefghij"), () => {});
  expect(order()).toBe("abcdefgh");
});

test("large scans go one at a time, those on screen first, and a failure holds up no other", async () => {
  const { survey, jobsOf, finishLast, order } = setUp(1e9);
  const jobs = jobsOf("abcd");
  survey.start(jobs, () => {});
  survey.prefer(["a group", "a", "d"]);
  await finishLast(1);
  await finishLast(Promise.reject(new Error("gone")));
  expect(order()).toBe("adb");
  const { find, doneCount, progress } = survey.describe(jobs);
  expect([find("a")?.value, find("d")?.error, find("b"), doneCount, progress]).toEqual([
    1,
    "gone",
    undefined,
    2,
    0.5,
  ]);
});

test("a pause stops the scan, a new start repeats only that, and new data makes findings stale", async () => {
  const { survey, started, jobsOf, finishLast, order } = setUp(1e9);
  const jobs = jobsOf("abc");
  const pause = survey.start(jobs, () => {});
  await finishLast(1);
  pause();
  expect(started[1].signal.aborted).toBe(true);
  await finishLast(Promise.reject(new Error("stopped")));
  expect([order(), survey.describe(jobs).find("b")]).toEqual(["ab", undefined]);
  survey.start(jobs, () => {})();
  expect(order()).toBe("abb");

  const reloaded = jobsOf("a");
  survey.start(reloaded, () => {});
  expect(survey.describe(reloaded).find("a")).toEqual({ value: 1, isStale: true });
  await finishLast(2);
  expect(survey.describe(reloaded).find("a")).toEqual({ value: 2, isStale: false });
});
