/** Puts `text` in place of the characters from `start` to just before `end`. */
export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The edits must be in order, and apart. Gives the new text, and the edits that would turn it back. */
export function applyEdits(text: string, edits: readonly TextEdit[]): { text: string; inverse: TextEdit[] } {
  const inverse: TextEdit[] = [];
  let [result, done] = ["", 0];
  for (const edit of edits) {
    result += text.slice(done, edit.start);
    const start = result.length;
    inverse.push({ start, end: start + edit.text.length, text: text.slice(edit.start, edit.end) });
    result += edit.text;
    done = edit.end;
  }
  return { text: result + text.slice(done), inverse };
}

/** The one stretch of `base` that holds every difference from `text`, and by how much it has grown. */
export function changedRange(base: string, text: string): { start: number; end: number; growth: number } {
  const shorter = Math.min(base.length, text.length);
  let [start, tail] = [0, 0];
  while (start < shorter && base[start] === text[start]) start++;
  while (start + tail < shorter && base.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { start, end: base.length - tail, growth: text.length - base.length };
}

/** Carries edits of `base` over to what the user has since made of it. Those that meet the typing are left out. */
export function rebaseEdits(base: string, text: string, edits: readonly TextEdit[]): readonly TextEdit[] {
  const { start, end, growth } = changedRange(base, text);
  return edits.flatMap((edit) => {
    if (base === text || edit.end <= start) return [edit];
    return edit.start >= end ? [{ ...edit, start: edit.start + growth, end: edit.end + growth }] : [];
  });
}

/** Where a place in `base` lies in `text`. With typing on both sides, it is the end of the line with the same number. */
export function rebaseOffset(base: string, text: string, offset: number): number {
  const { start, end, growth } = changedRange(base, text);
  if (offset >= end) return offset + growth;
  if (offset <= start) return offset;
  return text.split("\n", base.slice(0, offset).split("\n").length).join("\n").length;
}
