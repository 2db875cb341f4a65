// A name may come from a stranger's file. These keep it from steering a terminal, reordering the text around it,
// hiding part of itself, or becoming code.

/** Controls, line breaks and invisible marks, but not the two joiners that Persian, Indic scripts and emoji need. */
const UNSEEN = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

const escape = (character: string): string => `\\u{${character.codePointAt(0)!.toString(16)}}`;

/** For showing: each character that would act, or not be seen, is spelled as `\u{1b}`. */
export function visible(text: string): string {
  return text.replace(UNSEEN, escape);
}

/** For text that is already laid out, whose line breaks, tabs and colours are meant. */
export function visibleMarks(text: string): string {
  return text.replace(UNSEEN, (found) => (/\p{Cc}/u.test(found) ? found : escape(found)));
}

/** A literal that stays on one line, and hides no character. */
export function literal(value: string | number): string {
  return visible(JSON.stringify(value)).replace(/\p{Join_Control}/gu, escape);
}

/** The same JSON, without the controls that `JSON.stringify` leaves in strings. */
export function visibleJson(json: string): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return json.replace(UNSEEN, (found) => (found === "\n" ? found : found.split("").map(escapeUnit).join("")));
}

/** Whether `literal` can write it. */
export const isLiteral = (key: unknown): key is string | number =>
  typeof key === "string" || Number.isFinite(key);
