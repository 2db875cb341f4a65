import { EventEmitter, once } from "node:events";
import { onTestFinished } from "vitest";
import { Kernel } from "../host/kernel.ts";

/** A real kernel that lasts for one test, with a record of its events. */
export function openNotebook(directory = process.cwd()) {
  const events = [];
  const arrivals = new EventEmitter();
  const onEvent = (event) => {
    events.push(event);
    arrivals.emit("event");
  };
  const kernel = new Kernel({ directory, onEvent });
  onTestFinished(() => kernel.dispose());
  let lastRunId = 0;

  async function until(matches) {
    while (!events.some(matches)) await once(arrivals, "event");
    return events.find(matches);
  }

  const outputsOf = (runId) =>
    events.filter((e) => e.kind === "output" && e.runId === runId).map((e) => e.output);

  function start(source, cellId = `cell-${lastRunId + 1}`) {
    const runId = ++lastRunId;
    kernel.run({ runId, cellId, source });
    const printed = (text) =>
      until((e) => e.kind === "output" && e.runId === runId && e.output.text?.includes(text));
    const done = until((e) => e.kind === "finished" && e.runId === runId).then(({ outcome }) => {
      const outputs = outputsOf(runId);
      const streams = outputs.filter((output) => output.kind === "stream");
      return {
        outcome,
        outputs,
        text: streams.map((output) => output.text).join(""),
        value: outputs.find((output) => output.kind === "value")?.text,
        error: outputs.find((output) => output.kind === "error"),
      };
    });
    return { printed, done };
  }

  return { kernel, events, until, start, run: (source, cellId) => start(source, cellId).done };
}
