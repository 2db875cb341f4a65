/**
 * For each cell of a tile, the characters to leave blank on its right so that its column's points line up.
 * A column that has no room for that keeps its digits, and stays flush right.
 */
export function alignPoints(texts: readonly string[], columnCount: number, characters: number): number[] {
  const tails = texts.map((text) => (text.includes(".") ? text.length - text.indexOf(".") : undefined));
  const blanks = texts.map(() => 0);
  for (let column = 0; column < columnCount; column++) {
    const indices = Array.from(
      { length: texts.length / columnCount },
      (_, row) => row * columnCount + column,
    );
    const longest = Math.max(...indices.map((index) => tails[index] ?? 0));
    const blankAt = (index: number): number => longest - (tails[index] ?? longest);
    if (indices.some((index) => texts[index].length + blankAt(index) > characters)) continue;
    for (const index of indices) blanks[index] = blankAt(index);
  }
  return blanks;
}
