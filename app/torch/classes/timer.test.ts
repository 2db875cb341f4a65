import { expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";

test("a timer counts only while it runs", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const timer = torch.Timer();
  const readings = [() => {}, () => timer.stop(), () => timer.resume(), () => timer.reset()].map((step) => {
    step();
    vi.advanceTimersByTime(2000);
    return timer.time().real;
  });
  vi.useRealTimers();
  expect(readings).toEqual([2, 2, 4, 2]);
});
