import type { CSSProperties, ReactNode } from "react";
import { terminalText } from "./terminal-text.ts";

/** Up to two hundred lines, each with its line end. */
const BLOCK = /(?:[^\n]*\n|[^\n]+){1,200}/g;

/** Console text in blocks, of which the browser lays out only those in view. */
export function StreamOutput({
  stream,
  text,
}: {
  readonly stream: string;
  readonly text: string;
}): ReactNode {
  const blocks = terminalText(text).match(BLOCK) ?? [];
  return (
    <div className={`output-text output-stream ${stream}`}>
      <div>
        {blocks.map((block, index) => (
          <pre key={index} style={{ "--lines": block.split("\n").length - 1 } as CSSProperties}>
            {block}
          </pre>
        ))}
      </div>
    </div>
  );
}
