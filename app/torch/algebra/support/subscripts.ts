// Reads an einsum equation.
import { REFUSED, readList } from "../../declaration/parameters.ts";
import { positions } from "../../layout/shape.ts";
import { describe, type Tensor } from "../../tensor.ts";

/** A name for each dimension. Those under an ellipsis are numbered from its right, so that they broadcast. */
export type Labels = readonly string[];

const ELLIPSIS = "...";
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** Spells a list of numbered subscripts as a term of an equation. */
export function readSublist(argument: unknown): string | typeof REFUSED {
  const symbols = readList(argument, (item) => {
    if (item === ELLIPSIS) return ELLIPSIS;
    return typeof item === "number" ? (LETTERS[item] ?? REFUSED) : REFUSED;
  });
  return symbols === REFUSED ? REFUSED : symbols.join("");
}

function symbolsOf(term: string): string[] {
  const symbols: string[] = term.match(/\.\.\.|./gsu) ?? [];
  const stranger = symbols.find((symbol) => symbol !== ELLIPSIS && !LETTERS.includes(symbol));
  if (stranger !== undefined)
    throw new RangeError(`expected letters and "..." as subscripts, but got "${stranger}" in "${term}"`);
  if (symbols.indexOf(ELLIPSIS) !== symbols.lastIndexOf(ELLIPSIS))
    throw new RangeError(`expected at most one "..." in "${term}"`);
  return symbols;
}

function spelledOut(symbols: Labels, hidden: number): Labels {
  const numbered = positions(hidden).map((place) => `${ELLIPSIS}${hidden - place}`);
  return symbols.flatMap((symbol) => (symbol === ELLIPSIS ? numbered : symbol));
}

function hiddenCount(symbols: Labels, operand: Tensor): number {
  const hasEllipsis = symbols.includes(ELLIPSIS);
  const hidden = operand.ndim - symbols.length + Number(hasEllipsis);
  if (hasEllipsis ? hidden >= 0 : hidden === 0) return hidden;
  throw new RangeError(
    `the subscripts "${symbols.join("")}" do not match the dimensions of ${describe(operand)}`,
  );
}

/** Without an arrow, the result has the ellipsis, then the letters that appear once, in alphabetical order. */
function outputSymbols(term: string | undefined, letters: Labels): Labels {
  if (term === undefined)
    return [
      ELLIPSIS,
      ...letters.filter((letter) => letters.indexOf(letter) === letters.lastIndexOf(letter)).sort(),
    ];
  const symbols = symbolsOf(term);
  symbols.forEach((symbol, place) => {
    if (symbols.indexOf(symbol) !== place)
      throw new RangeError(`the result has the subscript "${symbol}" twice`);
    if (symbol !== ELLIPSIS && !letters.includes(symbol))
      throw new RangeError(`the result has the subscript "${symbol}", which no operand has`);
  });
  return symbols;
}

export function readEquation(
  equation: string,
  operands: readonly Tensor[],
): { inputs: Labels[]; output: Labels } {
  const [before, after, ...extra] = equation.replaceAll(" ", "").split("->");
  if (extra.length > 0) throw new RangeError(`expected at most one "->" in "${equation}"`);
  const terms = before.split(",").map(symbolsOf);
  if (terms.length !== operands.length)
    throw new RangeError(`expected ${terms.length} operands for "${equation}", but got ${operands.length}`);
  const hidden = terms.map((symbols, place) => hiddenCount(symbols, operands[place]));
  const letters = terms.flat().filter((symbol) => symbol !== ELLIPSIS);
  return {
    inputs: terms.map((symbols, place) => spelledOut(symbols, hidden[place])),
    output: spelledOut(outputSymbols(after, letters), Math.max(...hidden)),
  };
}
