import type { ReactNode } from "react";
import { joinSpans, type Span, terminalLines } from "./terminal-text.ts";

export function StyledLines({ lines }: { readonly lines: readonly Span[][] }): ReactNode {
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
