import { FLUSH_OUTPUT, type Report, STOP } from "../messages.ts";
import { flags } from "../runtime/safepoint.ts";

/** How far the worker may get ahead of whoever prints its output. */
const MOST_CHARACTERS_AHEAD = 1 << 20;
const CHARACTERS_PER_MESSAGE = 500;

/** Makes a cell wait while its output piles up in the main thread's queue. */
export function withBackPressure(post: (report: Report) => void): (report: Report) => void {
  let ahead = 0;
  return (report) => {
    post(report);
    if (report.kind !== "output") return;
    ahead += CHARACTERS_PER_MESSAGE + ("text" in report.output ? report.output.text.length : 0);
    if (ahead < MOST_CHARACTERS_AHEAD) return;
    ahead = 0;
    // Messages are handled in order, so the main thread raises this flag once it has dealt with those before.
    Atomics.and(flags, 0, ~FLUSH_OUTPUT);
    post({ kind: "output-held", milliseconds: 0 });
    for (let seen; !((seen = Atomics.load(flags, 0)) & (FLUSH_OUTPUT | STOP));)
      Atomics.wait(flags, 0, seen, 1);
  };
}
