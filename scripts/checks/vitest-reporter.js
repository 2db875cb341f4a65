import { writeSkips } from "./skipped-tests.js";

export default class SkippedTestsReporter {
  /** @param {readonly import("vitest/node").TestModule[]} modules */
  onTestRunEnd(modules) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    writeSkips(
      tests.flatMap((test) => {
        const result = test.result();
        if (result.state !== "skipped") return [];
        const reason = test.options.mode === "todo" ? "it is not written yet" : result.note;
        return [{ name: `${test.module.relativeModuleId} › ${test.fullName}`, reason }];
      }),
    );
  }
}
