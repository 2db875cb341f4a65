import { setScreen } from "../../display/screen.ts";
import { describeValue } from "../../kernel/runtime/display/describe-value.ts";
import { readValues } from "../sampling/read-points.ts";

/** Holds every handle, so that its storage outlives the test's reads. */
const shown = [];

setScreen({
  show(value) {
    shown.push(value);
    return () => {};
  },
});

/** What a handle would show now. */
export function figureOf(handle) {
  return describeValue(handle).output.figure;
}

/** Each series as its label, its x if it has any, and its y. */
export function seriesIn({ series }) {
  const list = async (view) => (view ? [...(await readValues(view))] : null);
  return Promise.all(series.map(async ({ label, x, y }) => [label, await list(x), await list(y)]));
}
