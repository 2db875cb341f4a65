import type { CSSProperties, ReactNode } from "react";
import type { Output } from "../../../app/protocol/kernel.ts";
import { terminalText } from "./terminal-text.ts";

/** Console text with no other output in between, whichever streams it came by. */
export interface ConsoleText {
  readonly kind: "console";
  readonly parts: Extract<Output, { kind: "stream" }>[];
}

/** Up to two hundred lines, each with its line end. */
const BLOCK = /(?:[^\n]*\n|[^\n]+){1,200}/g;

/** Console text in blocks, of which the browser lays out only those in view. */
export function StreamOutput({ parts }: Pick<ConsoleText, "parts">): ReactNode {
  const blocks = parts.flatMap(({ stream, text }) =>
    (terminalText(text).match(BLOCK) ?? []).map((lines) => ({ stream, lines })),
  );
  return (
    <div className="output-text output-stream" tabIndex={0}>
      <div>
        {blocks.map(({ stream, lines }, index) => (
          <pre
            key={index}
            className={stream}
            style={{ "--lines": lines.split("\n").length - 1 } as CSSProperties}
          >
            {lines}
          </pre>
        ))}
      </div>
    </div>
  );
}
