import { writeSkips } from "./skipped-tests.js";

export default class SkippedTestsReporter {
  /** @type {import("@playwright/test/reporter").Suite | undefined} */
  #suite;

  /** @type {(config: unknown, suite: import("@playwright/test/reporter").Suite) => void} */
  onBegin = (_, suite) => {
    this.#suite = suite;
  };

  onEnd() {
    const skipped = this.#suite?.allTests().filter((test) => test.outcome() === "skipped") ?? [];
    writeSkips(
      skipped.map((test) => ({
        name: test.titlePath().filter(Boolean).join(" › "),
        reason: test.annotations.findLast(({ type }) => type === "skip" || type === "fixme")?.description,
      })),
    );
  }

  printsToStdio() {
    return false;
  }
}
