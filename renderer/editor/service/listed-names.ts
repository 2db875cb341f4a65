// Of the keywords and globals that TypeScript offers, those that a notebook has a use for.
import type TS from "typescript";
import { ts } from "./typescript.ts";

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const VALUE_KEYWORDS =
  words(`as async await break case catch class const continue default delete do else export
  extends false finally for function if import in instanceof let new null of return static super switch this throw
  true try typeof var void while yield`);

/** Node declares about a hundred more, some of which a cell does not have, such as `require`. */
const NODE_GLOBALS = words(`AbortController Blob Buffer TextDecoder TextEncoder URL URLSearchParams atob btoa
  clearInterval clearTimeout console crypto fetch performance process queueMicrotask setImmediate setInterval
  setTimeout structuredClone`);

export function isWorthListing({ name, kind, symbol }: TS.CompletionEntry, isInType: boolean): boolean {
  if (kind === ts.ScriptElementKind.keyword) return isInType || VALUE_KEYWORDS.has(name);
  const isNodes =
    symbol?.declarations?.length &&
    symbol.declarations.every((each) => each.getSourceFile().fileName.startsWith("/node_modules/"));
  return !isNodes || NODE_GLOBALS.has(name);
}
