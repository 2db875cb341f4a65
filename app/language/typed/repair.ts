// Makes half-typed code parse, so that it still completes and still declares its names.
import type { Program } from "acorn";
import { type Code, copy, glue } from "../code.ts";
import { PREFIX } from "../helpers.ts";
import { parse } from "../parse.ts";
import { SourceError } from "../syntax.ts";
import { chain, printTwoWay, type TwoWayText } from "./two-way-text.ts";

/** Stands where a name or a value is missing. */
const HOLE = ` ${PREFIX}hole `;
const CLOSERS = [")", "]", "}"];
/** Each of these is tried once at a place, since the parser could take some of them for ever. */
const FILLERS = [HOLE, ";", ",", `=${HOLE}`, "{}", `:${HOLE}`];

/** Bounds the work on a key, in characters parsed and in repairs. */
const MAX_PARSED = 400_000;
const MAX_REPAIRS = 24;

/** A dot that would take the next statement's keyword for a member's name. */
const DANGLING_DOT =
  /(?<!\.)\.(?=[ \t]*\r?\n\s*(?:const|let|var|function|class|async|await|return|for|while|if|import)\b)/;

interface Repaired {
  readonly mapped: TwoWayText;
  /** Undefined when no repair was found. */
  readonly program: Program | undefined;
  /** The first mistake in the text as it was written. */
  readonly error: SourceError | undefined;
}

function tryParse(text: string): Program | SourceError {
  try {
    return parse(text);
  } catch (error) {
    // The TypeScript plugin has failures of its own on broken text, and deep nesting overflows the stack.
    return error instanceof SourceError ? error : new SourceError("This cannot be parsed", 0);
  }
}

function splice(text: string, at: number, inserted: string, removed = 0): TwoWayText {
  const code: Code = [copy(text, 0, at), glue(at)`${inserted}`, copy(text, at + removed, text.length)];
  return printTwoWay(code);
}

function closingOf(text: string, { message, offset }: SourceError): TwoWayText | undefined {
  if (message.startsWith("Unterminated template")) return splice(text, text.length, "`");
  if (message.startsWith("Unterminated comment")) return splice(text, text.length, "*/");
  if (!message.startsWith("Unterminated string")) return undefined;
  return splice(text, offset + text.slice(offset).search(/[\r\n]|$/), text[offset]);
}

export function repair(source: string): Repaired {
  let mapped = splice(source, 0, "");
  let result = tryParse(source);
  const error = result instanceof SourceError ? result : undefined;
  let budget = MAX_PARSED;
  let tried = { rest: -1, fillers: new Set<string>() };

  function mend(text: string, failure: SourceError): TwoWayText {
    const dot = DANGLING_DOT.exec(text);
    const closing = dot ? splice(text, dot.index + 1, HOLE) : closingOf(text, failure);
    if (closing) return closing;
    const at = Math.min(failure.offset, text.length);
    const rest = text.length - at;
    if (tried.rest !== rest) tried = { rest, fillers: new Set() };
    for (const piece of [...CLOSERS, ...FILLERS.filter((filler) => !tried.fillers.has(filler))]) {
      // The text may end in a comment.
      const inserted = rest === 0 ? `\n${piece}` : piece;
      const candidate = splice(text, at, inserted);
      const next = tryParse(candidate.text);
      budget -= text.length;
      if (next instanceof SourceError && next.offset < at + inserted.length) continue;
      tried.fillers.add(piece);
      return candidate;
    }
    return splice(text, at, " ", /^[\w$]*/.exec(text.slice(at))![0].length || 1);
  }

  for (let count = 0; result instanceof SourceError && count < MAX_REPAIRS && budget > 0; count++) {
    mapped = chain(mapped, mend(mapped.text, result));
    result = tryParse(mapped.text);
  }
  return { mapped, program: result instanceof SourceError ? undefined : result, error };
}
