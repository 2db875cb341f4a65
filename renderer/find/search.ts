import type { TextEdit } from "../state/editing/text-edits.ts";

export const MAX_MATCHES = 20_000;

export interface FindQuery {
  readonly text: string;
  readonly replacement: string;
  readonly matchCase: boolean;
  readonly wholeWord: boolean;
  readonly regex: boolean;
}

/** Its `text` is what would replace it. */
export interface Match extends TextEdit {
  readonly cellId: string;
}

export interface SearchRequest {
  readonly query: FindQuery;
  readonly cells: readonly { readonly id: string; readonly source: string }[];
}

export interface SearchResult {
  readonly matches: readonly Match[];
  readonly problem?: string;
}

const ENDS_IN_WORD = /[\p{L}\p{N}_]$/u;
const STARTS_IN_WORD = /^[\p{L}\p{N}_]/u;

function isInsideWord(text: string, offset: number): boolean {
  return (
    ENDS_IN_WORD.test(text.slice(Math.max(0, offset - 2), offset)) &&
    STARTS_IN_WORD.test(text.slice(offset, offset + 2))
  );
}

const ESCAPES: Partial<Record<string, string>> = { $$: "$", "\\n": "\n", "\\t": "\t", "\\\\": "\\" };

/** Fills in `$1`, `$&`, `$<name>`, `\n` and `\t`, as VS Code does. */
function expand(replacement: string, found: RegExpExecArray): string {
  return replacement.replace(
    /\$(?:(\d\d?)|<(\w+)>|[$&])|\\[nt\\]/g,
    (token, number?: string, name?: string) => {
      if (number) return Number(number) < found.length ? (found[Number(number)] ?? "") : token;
      if (name) return found.groups?.[name] ?? "";
      return ESCAPES[token] ?? found[0];
    },
  );
}

/** A pattern can take for ever, so this runs in a worker. */
export function search({ query, cells }: SearchRequest): SearchResult {
  const matches: Match[] = [];
  try {
    const literal = query.text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const pattern = new RegExp(query.regex ? query.text : literal, query.matchCase ? "gm" : "gim");
    for (const { id, source } of cells) {
      for (const found of source.matchAll(pattern)) {
        const [start, end] = [found.index, found.index + found[0].length];
        if (query.wholeWord && (isInsideWord(source, start) || isInsideWord(source, end))) continue;
        if (matches.length === MAX_MATCHES)
          return { matches, problem: "Too many matches to list or replace them all" };
        matches.push({
          cellId: id,
          start,
          end,
          text: query.regex ? expand(query.replacement, found) : query.replacement,
        });
      }
    }
    return { matches };
  } catch (error) {
    return { matches: [], problem: (error as Error).message.replace(/: \/.*\/\w*:/s, ":") };
  }
}
