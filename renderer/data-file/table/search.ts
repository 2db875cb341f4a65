// The search of names. A word may lie anywhere in a name, and in it `*` is any run of characters and `?` any one.

/** The runs between a word's stars, as regular expressions that have no repetition and so cannot backtrack. */
function piecesOf(word: string): RegExp[] {
  return word
    .split("*")
    .filter(Boolean)
    .map((piece) => new RegExp(piece.replace(/[$()+./[\\\]^{|}]/g, "\\$&").replaceAll("?", "."), "gsu"));
}

const wordsOf = (query: string): RegExp[][] => query.toLowerCase().split(/\s+/).filter(Boolean).map(piecesOf);

/** For code: the source of a regular expression for each word, which a name in lower case must match. */
export const patternsOf = (query: string): string[] =>
  wordsOf(query).map((pieces) => pieces.map(({ source }) => source).join(".*"));

/** The earliest place for each piece leaves the most room for the next, so the name is passed over once. */
function holds(name: string, pieces: readonly RegExp[]): boolean {
  let from = 0;
  return pieces.every((piece) => {
    piece.lastIndex = from;
    const isFound = piece.test(name);
    from = piece.lastIndex;
    return isFound;
  });
}

/** Those whose name, or the other text that `textOf` gives, holds every word of the query, in any case. */
export function matching<Item extends { readonly name: string }>(
  items: readonly Item[],
  query: string,
  textOf: (item: Item) => string = ({ name }) => name,
): readonly Item[] {
  const words = wordsOf(query);
  if (words.length === 0) return items;
  return items.filter((item) => {
    const lower = textOf(item).toLowerCase();
    return words.every((pieces) => holds(lower, pieces));
  });
}
