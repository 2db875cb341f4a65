import { expect, test } from "vitest";
import { appendOutput } from "../../app/notebook/append-output.ts";
import { Backlog } from "./backlog.ts";

const outputsOf = (events) =>
  events.filter(({ kind }) => kind === "output").reduce((all, { output }) => appendOutput(all, output), []);

test("a flood with no page to hear it is bounded, and gives the cell what it would have kept", () => {
  const backlog = new Backlog();
  const output = (output) => ({ kind: "output", runId: 1, output });
  const events = [{ kind: "started", runId: 1, executionCount: 1 }];
  for (let step = 0; step < 600; step++) {
    events.push(
      output({ kind: "value", text: `step ${step}`, displayId: 1 }),
      output({ kind: "stream", stream: "stdout", text: `${String(step).padEnd(1999)}\n` }),
      { kind: "variables", variables: [], threads: step },
    );
  }
  events.forEach((event) => backlog.add(event));
  const kept = backlog.events.map(({ event }) => event);
  expect(kept.length).toBeLessThan(350);
  expect([kept[0], kept.at(-1)]).toEqual([events[0], events.at(-1)]);
  expect(outputsOf(kept)).toEqual(outputsOf(events));

  backlog.dropThrough(events.length - 1);
  expect(backlog.events).toEqual([{ sequence: events.length, event: events.at(-1) }]);
});
