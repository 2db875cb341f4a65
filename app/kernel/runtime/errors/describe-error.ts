import { inspect, stripVTControlCharacters, types } from "node:util";
import { rewriteProduct } from "../../../language/rewrite-product.ts";
import type { AmbiguousProduct, Output, SourceLocation } from "../../../protocol/kernel.ts";
import { AmbiguousProductError } from "../helpers/ambiguous-product.ts";
import { explainError } from "./explain-error.ts";
import { reword } from "./reword.ts";
import { formatFrame, type Frame, framesOf } from "./stack.ts";

type ErrorOutput = Extract<Output, { kind: "error" }>;

/** A line of a traceback: plain text, or a frame. */
type Line = string | Frame;

const SHOWN_FRAMES = 12;
const SHOWN_CAUSES = 3;
/** How much of a very long line to show on each side of the caret. */
const EXCERPT_REACH = 100;

function excerpt({ source, line, column }: Frame): string[] {
  const text = source.lines.textOf(line);
  const start = Math.max(0, column - 1 - EXCERPT_REACH);
  // Tabs are kept, so that the caret lines up however wide they are drawn.
  const indent = text.slice(start, column - 1).replace(/[^\t]/gu, " ");
  const gutter = String(line);
  return [
    `${gutter} | ${text.slice(start, column + EXCERPT_REACH)}`,
    `${" ".repeat(gutter.length)} | ${indent}^`,
  ];
}

function listFrames(frames: readonly Frame[]): Line[] {
  // Runaway recursion repeats one frame.
  const lines = frames.filter((frame, i) => i === 0 || formatFrame(frame) !== formatFrame(frames[i - 1]));
  return lines.length > SHOWN_FRAMES ? [...lines.slice(0, SHOWN_FRAMES), "    …"] : lines;
}

function listCauses(error: Error, remaining = SHOWN_CAUSES): Line[] {
  const members = error instanceof AggregateError ? (error.errors as unknown[]).slice(0, SHOWN_CAUSES) : [];
  const causes = remaining === 0 ? [] : [error.cause, ...members].filter((cause) => cause !== undefined);
  return causes.flatMap((cause) => listCause(cause, remaining));
}

function listCause(cause: unknown, remaining: number): Line[] {
  if (!isError(cause)) return [`Caused by: ${inspect(cause)}`];
  const heading = `Caused by: ${cause.name}: ${reword(cause.message)}`;
  return [heading, ...listFrames(framesOf(cause)), ...listCauses(cause, remaining - 1)];
}

function isError(value: unknown): value is Error {
  return types.isNativeError(value) || value instanceof Error;
}

function locate({ source, line, column }: Frame): SourceLocation {
  return source.locationOf({ line, column });
}

function waysOut({ canChoose }: AmbiguousProductError, frame: Frame | undefined): AmbiguousProduct {
  const id = frame && locate(frame).cellId;
  if (!frame || id === undefined) return { canChoose };
  const { text, lines } = frame.source;
  const rewrites = rewriteProduct(text, lines.offsetOf(frame));
  return { canChoose, cell: rewrites && { id, source: text, rewrites } };
}

function describe(thrown: unknown): ErrorOutput {
  if (!isError(thrown)) return { kind: "error", name: "Uncaught", message: inspect(thrown), traceback: [] };
  const frames = framesOf(thrown);
  const innermost = frames.at(0);
  const name = String(thrown.name);
  const message = reword(stripVTControlCharacters(String(thrown.message)));
  const lines = [...(innermost ? excerpt(innermost) : []), ...listFrames(frames), ...listCauses(thrown)];
  return {
    kind: "error",
    name,
    message: innermost ? explainError(name, message, innermost) : message,
    location: innermost && locate(innermost),
    traceback: lines.map((line) => (typeof line === "string" ? line : formatFrame(line))),
    frames: Object.fromEntries(
      lines.flatMap((line, i) => (typeof line === "string" ? [] : [[i, locate(line)]])),
    ),
    ...(thrown instanceof AmbiguousProductError && { ambiguousProduct: waysOut(thrown, innermost) }),
  };
}

/** Never throws, though the thrown value's own getters may. */
export function describeError(thrown: unknown): ErrorOutput {
  try {
    return describe(thrown);
  } catch {
    return { kind: "error", name: "Uncaught", message: "a value that cannot be printed", traceback: [] };
  }
}
