// What to say of code that is Python's. The editor and a run say the same.
import { SourceError } from "./syntax.ts";

/** Python's names, and what is written in their place. */
const NAMES = new Map([
  ["print", "console.log(…)"],
  ["None", "null"],
  ["True", "true"],
  ["False", "false"],
  ["len", "x.length"],
  ["range", "for (let i = 0; i < n; i++), or torch.arange(n)"],
  ["np", "torch, which is a global"],
  ["plt", "plot, scatter, hist or imshow, which are globals"],
]);

const OPERATORS = new Map([
  ["and", "&&, or & between masks"],
  ["or", "||, or | between masks"],
  ["is", "==="],
]);

/** What to do about a name that nothing declares, if it is one of Python's habits. */
export function missingNameAdvice(name: string, before: string, after: string): string | undefined {
  if (!/^\s*=(?![=>])/.test(after)) return NAMES.has(name) ? `Here, write ${NAMES.get(name)}.` : undefined;
  const isArgument = /(?:(?<!\b(?:for|if|while)\s*)(?<=[\w$)\]]\s*)\(|,)\s*$/.test(before.slice(-200));
  if (!isArgument) return `Declare a new name with let or const: let ${name} = …`;
  const value = /^\s*=\s*([\w.-]+)\s*[,)]/.exec(after)?.[1] ?? "…";
  return `Arguments by name go in a last object: { ${name}: ${/^(True|False|None)$/.test(value) ? NAMES.get(value) : value} }`;
}

/** A better error for the parser's at `offset`, if it stopped at Python's syntax. */
export function pythonSyntaxError(source: string, offset: number): SourceError | undefined {
  const hash = [offset - 1, offset].find((place) => source[place] === "#");
  if (hash !== undefined && /(^|[\s;])$/.test(source.slice(Math.max(0, hash - 1), hash))) {
    // A private name goes on with `=`, `(`, `;` or `in`.
    if (!/^#[\w$]+\s*(?:[=(;:?!<]|in\b)/.test(source.slice(hash)))
      return new SourceError("A comment starts with //, not with #", hash);
  }
  const rest = source.slice(offset);
  if (/^\*\*(?!=)/.test(rest) && /[\w$)\]]\s*$/.test(source.slice(Math.max(0, offset - 200), offset))) {
    const message = "JavaScript needs brackets here: write -(x ** 2), as Python reads it, or (-x) ** 2";
    return new SourceError(message, offset);
  }
  const word = /^\w+/.exec(rest)?.[0] ?? "";
  const operator = OPERATORS.get(word);
  return operator ? new SourceError(`There is no "${word}". Write ${operator}`, offset) : undefined;
}
