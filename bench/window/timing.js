// Clocks that run inside the page, so that Playwright's own round trips are not counted.
import { test } from "../../e2e/support/fixtures.ts";

/** Hands a figure to the reporter. The median of the values is held against the target. */
export function record(name, values, unit, target) {
  test
    .info()
    .annotations.push({ type: "figure", description: JSON.stringify({ name, values, unit, target }) });
}

export function percentile(values, fraction) {
  return values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1];
}

/**
 * Milliseconds from the first click or key that `act` causes to the end of the first frame in which `isDone` holds.
 * `isDone` runs in the page, with `argument`.
 */
export async function timeUntil(page, act, isDone, argument) {
  await page.evaluate(
    `globalThis.timed = new Promise((resolve) => {
      const waiting = new AbortController();
      const begin = ({ timeStamp }) => {
        waiting.abort();
        const look = () => {
          if ((${isDone})(${JSON.stringify(argument)})) setTimeout(() => resolve(performance.now() - timeStamp));
          else requestAnimationFrame(look);
        };
        requestAnimationFrame(look);
      };
      for (const type of ["click", "keydown"]) addEventListener(type, begin, { capture: true, signal: waiting.signal });
    }); undefined`,
  );
  await act();
  return page.evaluate("timed");
}

/** The longest time between two frames while `act` lasts. */
export async function longestFreeze(page, act) {
  const watch = await page.evaluateHandle(() => {
    const watch = { longest: 0, isOver: false };
    let last = performance.now();
    const look = () => {
      watch.longest = Math.max(watch.longest, performance.now() - last);
      last = performance.now();
      if (!watch.isOver) globalThis.requestAnimationFrame(look);
    };
    look();
    return watch;
  });
  await act();
  return (await watch.evaluate((watch) => Object.assign(watch, { isOver: true }))).longest;
}

/**
 * Turns the wheel over an element once a frame. `work` is the time from the start of each frame until the page is
 * free again, painting included, and `intervals` the time between frames.
 */
export function scrollFrames(locator, wheel, count = 300) {
  return locator.evaluate(
    async (element, { wheel, count }) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const event = {
        ...wheel,
        clientX: x + width / 2,
        clientY: y + height / 2,
        bubbles: true,
        cancelable: true,
      };
      const [work, starts] = [[], []];
      const { port1, port2 } = new MessageChannel();
      // The next frame is asked for before the wheel turns, so that its clock starts before the picture is drawn.
      await new Promise((resolve) => {
        port1.onmessage = () => {
          work.push(performance.now() - starts.at(-1));
          if (work.length === count) return resolve();
          globalThis.requestAnimationFrame(begin);
          element.dispatchEvent(new globalThis.WheelEvent("wheel", event));
        };
        const begin = () => {
          starts.push(performance.now());
          port2.postMessage(0);
        };
        globalThis.requestAnimationFrame(begin);
      });
      return { work, intervals: starts.slice(1).map((start, frame) => start - starts[frame]) };
    },
    { wheel, count },
  );
}
