// Prints what the benchmarks of the window have recorded, as Markdown.
import { markdownTable, median } from "../report.js";

/** @import { Reporter, TestCase, TestResult } from "@playwright/test/reporter" */
/** @typedef {{ name: string, values: number[], unit: string, target?: number }} Figure */

/** @type {(value: number, unit: string) => string} */
const figureText = (value, unit) => `${Number(value.toPrecision(3))} ${unit}`.trim();

/** @implements {Reporter} */
export default class {
  /** @type {string[][]} */
  rows = [];

  /** @type {(test: TestCase, result: TestResult) => void} */
  onTestEnd(test, { annotations, errors }) {
    console.error(`› ${test.title}`);
    for (const { stack } of errors) console.error(stack);
    for (const { description = "" } of annotations.filter(({ type }) => type === "figure")) {
      const { name, values, unit, target } = /** @type {Figure} */ (JSON.parse(description));
      const middle = median(values);
      const verdict = target && `${figureText(target, unit)}: ${middle <= target ? "met" : "**missed**"}`;
      this.rows.push([name, figureText(middle, unit), figureText(Math.max(...values), unit), verdict || ""]);
    }
  }

  onEnd() {
    console.log(`\n${markdownTable(["Work", "Median", "Worst", "Target"], this.rows)}`);
  }
}
