import { PREFIX } from "../../../language/helpers.ts";
import { Lines, type Position } from "../../../language/lines.ts";
import type { Source } from "../loading/source.ts";
import { reword } from "./reword.ts";

/** A place in the user's text at which a call was under way. */
export interface Frame extends Position {
  readonly source: Source;
  readonly functionName?: string;
}

/** Deep enough that the tensor library's own frames do not crowd out the user's. */
const CAPTURED_FRAMES = 60;

/** By the file name that V8 knows a script by. A function can outlive its cell, so none is forgotten. */
const scripts = new Map<string, (position: Position) => Frame>();
const framesByError = new WeakMap<object, readonly Frame[]>();

/** Records how to map positions in compiled text, and gives the file name to compile it under. */
export function registerScript(source: Source, text: string, toSource: (offset: number) => number): string {
  const name = `kindling:${scripts.size}`;
  const lines = new Lines(text);
  scripts.set(name, (position) => ({
    source,
    ...source.lines.positionOf(toSource(lines.offsetOf(position))),
  }));
  return name;
}

function frameOf(site: NodeJS.CallSite): Frame | undefined {
  const position = { line: site.getLineNumber() ?? 1, column: site.getColumnNumber() ?? 1 };
  const frame = scripts.get(site.getFileName() ?? "")?.(position);
  const name = site.getFunctionName();
  // V8 guesses a name for an anonymous function from the code around it, which may be ours.
  return frame && name && !name.includes(PREFIX) ? { ...frame, functionName: name } : frame;
}

export function formatFrame({ source, line, column, functionName }: Frame): string {
  const place = `${source.label}:${line}:${column}`;
  return `    at ${functionName ? `${functionName} (${place})` : place}`;
}

function formatLibraryFrame(site: NodeJS.CallSite): string {
  const place = [site.getFileName(), site.getLineNumber(), site.getColumnNumber()].join(":");
  return `    at ${site.getFunctionName() ?? "<anonymous>"} (${place})`;
}

/** Makes every `error.stack` on this thread show the user's own positions, and none of Kindling's frames. */
export function mapStacks(): void {
  const ownFolder = new URL(".", import.meta.url).href;
  Error.stackTraceLimit = CAPTURED_FRAMES;
  Error.prepareStackTrace = (error, sites) => {
    const frames = sites.map(frameOf);
    framesByError.set(
      error,
      frames.filter((frame) => frame !== undefined),
    );
    const lines = sites.flatMap((site, i) => {
      const file = site.getFileName() ?? "";
      if (frames[i]) return [formatFrame(frames[i])];
      return /^(node:|kindling:|$)/.test(file) || file.startsWith(ownFolder)
        ? []
        : [formatLibraryFrame(site)];
    });
    return [reword(Error.prototype.toString.call(error)), ...lines].join("\n");
  };
}

/** The user's frames, innermost first. */
export function framesOf(error: object): readonly Frame[] {
  // V8 prepares a stack when it is first read.
  Reflect.get(error, "stack");
  return framesByError.get(error) ?? [];
}

/** Points an error that arose outside the user's code, while compiling or importing, at their text. */
export function blame<T>(error: T, source: Source, offset: number): T {
  if (!(error instanceof Error)) return error;
  const frame = { source, ...source.lines.positionOf(offset) };
  error.stack = `${String(error)}\n${formatFrame(frame)}`;
  framesByError.set(error, [frame]);
  return error;
}
