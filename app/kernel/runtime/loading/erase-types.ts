import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type * as swc from "@swc/wasm-typescript";
import { createRequire } from "node:module";
import type { MappedText } from "../../../language/code.ts";
import { Lines } from "../../../language/lines.ts";
import { SourceError } from "../../../language/syntax.ts";

/** What SWC throws. Lines count from 1, and columns from 0. */
interface Diagnostic {
  readonly code: string;
  readonly message: string;
  readonly startLine: number;
  readonly startColumn: number;
}

function isDiagnostic(error: unknown): error is Diagnostic {
  return typeof error === "object" && error !== null && "startLine" in error;
}

const require = createRequire(import.meta.url);

function transform(source: string, options: swc.Options): swc.TransformOutput {
  // Loading it takes a tenth of a second, which a script without types need not pay.
  const { transformSync } = require("@swc/wasm-typescript") as typeof swc;
  return transformSync(source, { module: true, ...options });
}

/** Enums, namespaces and parameter properties need code of their own, so the text is printed afresh. */
function generate(source: string): MappedText {
  const { code, map } = transform(source, {
    mode: "transform",
    sourceMap: true,
    transform: { verbatimModuleSyntax: true, noEmptyExport: true },
  });
  const trace = new TraceMap(map!);
  const [input, output] = [new Lines(source), new Lines(code)];
  const originOf = (offset: number): number => {
    const { line, column } = output.positionOf(offset);
    const origin = originalPositionFor(trace, { line, column: column - 1 });
    if (origin.line !== null) return input.offsetOf({ line: origin.line, column: origin.column + 1 });
    return offset > 0 ? originOf(offset - 1) : 0;
  };
  return { text: code, originOf };
}

/** Types become spaces, so that every position stays where it was. */
function blankOut(source: string): MappedText | undefined {
  try {
    return { text: transform(source, { mode: "strip-only" }).code, originOf: (offset) => offset };
  } catch (error) {
    if (isDiagnostic(error) && error.code === "UnsupportedSyntax") return undefined;
    throw error;
  }
}

export function eraseTypes(source: string): MappedText {
  try {
    return blankOut(source) ?? generate(source);
  } catch (error) {
    if (!isDiagnostic(error)) throw error;
    const position = { line: error.startLine, column: error.startColumn + 1 };
    throw new SourceError(error.message, new Lines(source).offsetOf(position));
  }
}
