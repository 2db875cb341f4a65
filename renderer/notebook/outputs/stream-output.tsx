import { type CSSProperties, memo, type ReactNode } from "react";
import type { Output } from "../../../app/protocol/kernel.ts";
import { joinSpans, terminalLines, type TextSpan } from "./terminal-text.ts";

type Stream = Extract<Output, { kind: "stream" }>;

/** Console text with no other output in between, whichever streams it came by. */
export interface ConsoleText {
  readonly kind: "console";
  readonly parts: Stream[];
}

const BLOCK_LINES = 200;

const Blocks = memo(function Blocks({ stream, text }: Stream): ReactNode {
  const lines = terminalLines(text);
  return Array.from({ length: Math.ceil(lines.length / BLOCK_LINES) }, (_, index) => {
    const block = lines.slice(index * BLOCK_LINES, (index + 1) * BLOCK_LINES);
    return (
      <pre key={index} className={stream} style={{ "--lines": block.length } as CSSProperties}>
        <StyledLines lines={block} />
      </pre>
    );
  });
});

/** Console text in blocks, of which the browser lays out only those in view. */
export function StreamOutput({ parts }: Pick<ConsoleText, "parts">): ReactNode {
  return (
    <div className="output-text output-stream" tabIndex={0}>
      <div>
        {parts.map((part, index) => (
          <Blocks key={index} {...part} />
        ))}
      </div>
    </div>
  );
}

export function StyledLines({ lines }: { readonly lines: readonly TextSpan[][] }): ReactNode {
  return joinSpans(lines).map(({ text, style }, index) => (
    <span key={index} style={style}>
      {text}
    </span>
  ));
}

/** Text that may hold a terminal's codes. */
export function StyledText({ text }: { readonly text: string }): ReactNode {
  return <StyledLines lines={terminalLines(text)} />;
}
