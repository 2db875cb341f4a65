// The closing lines of npm test.

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export class Summary {
  failures = 0;
  #ran = 0;
  #skippedChecks = 0;
  #skippedTests = 0;
  /** @type {string[]} */
  #checks = [];
  /** @type {string[]} */
  #skips = [];
  /** Repeated at the end, since a log is often read by its last lines. @type {string[]} */
  failedTests = [];

  /** @type {(name: string, passed: boolean, seconds: number) => void} */
  ran(name, passed, seconds) {
    this.#checks.push(
      `${passed ? "ok     " : "FAILED "}  ${name.padEnd(36)}${seconds.toFixed(1).padStart(6)} s`,
    );
    this.#ran += 1;
    if (!passed) this.failures += 1;
  }

  /** @type {(name: string, reason: string) => void} */
  skippedCheck(name, reason) {
    this.#skips.push(`skipped  ${name}: ${reason}`);
    this.#skippedChecks += 1;
  }

  /** @type {(check: string, tests: import("./skipped-tests.js").Skip[]) => void} */
  skippedTests(check, tests) {
    for (const reason of new Set(tests.map((test) => test.reason))) {
      const names = tests.filter((test) => test.reason === reason).map(({ name }) => `           ${name}`);
      this.#skips.push(`skipped  ${check}, ${counted(names.length, "test")}: ${reason}`, ...names);
    }
    this.#skippedTests += tests.length;
  }

  #verdict() {
    const skipped = [
      ...(this.#skippedChecks > 0 ? [counted(this.#skippedChecks, "check")] : []),
      ...(this.#skippedTests > 0 ? [counted(this.#skippedTests, "test")] : []),
    ].join(" and ");
    const failed = this.failures > 0 ? `${this.failures} of ${this.#ran} checks failed` : "Nothing failed";
    if (skipped) return `${failed}, ${this.failures > 0 ? "and" : "but"} ${skipped} did not run.`;
    return this.failures > 0 ? `${failed}.` : "All checks passed.";
  }

  toString() {
    return ["", ...this.#checks, ...this.#skips, ...this.failedTests.slice(0, 5), "", this.#verdict()].join(
      "\n",
    );
  }
}
