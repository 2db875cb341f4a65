// Pandoc's rule for telling maths from money: no space just inside either `$`, and no digit after the second.
import type { Options } from "mdast-util-from-markdown";

type Extension = NonNullable<Options["extensions"]>[number];
type Construct = Exclude<NonNullable<Extension["text"]>[string], readonly unknown[] | undefined>;

const DOLLAR = "$".charCodeAt(0);

function isFormula(text: string, next: number | null): boolean {
  if (text.startsWith("$$")) return true;
  const isBeforeDigit = next !== null && next > 0 && /\d/.test(String.fromCharCode(next));
  return !isBeforeDigit && !/^\$\s|(?<!\\)\s\$$/.test(text);
}

function withRule(inner: Construct): Construct {
  return {
    ...inner,
    tokenize(effects, accept, refuse) {
      const decide: typeof accept = (next) =>
        (isFormula(this.sliceSerialize(this.events.at(-1)![1]), next) ? accept : refuse)(next);
      return inner.tokenize.call(this, effects, decide, refuse);
    },
  };
}

/** A remark plugin, which goes after remark-math. A `$` that it refuses is text, and the next may open a formula. */
export function dollarRule(this: { data(): object }): void {
  const { micromarkExtensions } = this.data() as { micromarkExtensions: Extension[] };
  for (const { text } of micromarkExtensions) {
    if (text?.[DOLLAR]) text[DOLLAR] = [text[DOLLAR]].flat().map(withRule);
  }
}
