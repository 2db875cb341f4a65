// What one field means. Every function takes it without its padding.
import type { Decimal, TableOptions } from "./options.ts";

const MISSING = /^(?:|n\/?a|n\.a\.|<na>|null|none|nil|\\N|\*+|\?|\.{1,3}|-{1,3}|[–—]|#n\/?a)$/i;
/** In any language, most end in a mark. The names of #N/A do not, and #FF0000 and #NLP are text. */
const SPREADSHEET_ERROR = new RegExp(
  `^(?:${[
    "#[¡¿]?\\p{Lu}[\\p{Lu}\\d/._ ]*[!?]",
    "#\\p{Lu}[/.]\\p{Lu}",
    "#(?:NV|NB|ND|YOK|HIÁNYZIK|NEDOSTUPNÝ|NENÍ_K_DISPOZICI|GETTING_DATA)",
    // A value that was too wide for its cell, and LibreOffice's numbered errors.
    "#{3,}",
    "(?:Err|Fehler|Errore|Erro|Fout) ?:5\\d\\d",
  ].join("|")})$`,
  "u",
);
const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const NOT_A_NUMBER = /^[+-]?(?:nan|1\.#(?:qnan|ind)0*)$/i;
const INFINITE = /^[+-]?(?:inf|infinity|∞|1\.#inf0*)$/i;
const FULL_WIDTH = /[＋-．０-９]+/g;
/** With neither a fraction nor a sign, as in "3d2", it is more likely a code. */
const FORTRAN_EXPONENT = /(?<=[.,]\d*)d(?=\d+$)|d(?=[+-]\d+$)/i;
const ACCOUNTANTS_NEGATIVE = /^\(([\d.,].*)\)$/;

/** Groups have three digits, or as in India, two before the last three. */
function notation(decimal: string, group: string): RegExp {
  const grouped = `[1-9]\\d{0,2}([${group} '’\\u00a0\\u202f\\u2009])(?:\\d{3}\\1)*\\d{3}|[1-9]\\d?(?:${group}\\d\\d)+${group}\\d{3}`;
  return new RegExp(`^[+-]?(?:(?:\\d+|${grouped})(?:${decimal}\\d+)?|${decimal}\\d+)(?:e[+-]?\\d+)?$`, "i");
}

const NOTATIONS = { ".": notation("\\.", ","), ",": notation(",", "\\.") };
const GROUP_MARKS = { ".": /[^\d.e+-]/gi, ",": /[^\d,e+-]/gi };

/** The number as JavaScript spells it, or undefined for anything else. */
export function respelled(field: string, decimal: Decimal): string | undefined {
  if (decimal === "." && PLAIN.test(field)) return field;
  const text = field
    .replace(FULL_WIDTH, (characters) => characters.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(ACCOUNTANTS_NEGATIVE, "-$1")
    .replace(FORTRAN_EXPONENT, "e");
  if (decimal === "." && PLAIN.test(text)) return text;
  if (NOTATIONS[decimal].test(text)) return text.replace(GROUP_MARKS[decimal], "").replace(",", ".");
  if (NOT_A_NUMBER.test(text)) return "NaN";
  if (INFINITE.test(text)) return text.startsWith("-") ? "-Infinity" : "Infinity";
  return undefined;
}

/** Whether this spelling is an integer that lost digits in becoming `value`. */
export function isRounded(spelling: string, value: number): boolean {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER || !/^[+-]?\d+$/.test(spelling)) return false;
  return !Number.isFinite(value) || BigInt(spelling) !== BigInt(value);
}

/** A code such as 00501, which is not the same once it is a number. */
export const isZeroPadded = (field: string): boolean => /^0\d+$/.test(field);

const hasFraction = (number: string): boolean => /[.,]\d|\de-/i.test(number);

/** As pandas writes a column of floats: even a whole number has a point, and NaN is blank. */
export const areFloats = (fields: readonly string[]): boolean =>
  fields.some(hasFraction) && fields.every((field) => field === "" || hasFraction(field));

const digitsOf = (number: string): number => number.replace(/e.*|\D/gi, "").replace(/^0+/, "").length;

/**
 * Whether floats show Python's spelling, which neither a spreadsheet nor %g has: a whole number such as 4.0, or
 * all the digits of a float64 or of a float32.
 */
export function areWrittenByPython(fields: readonly string[]): boolean {
  const floats = fields.filter((field) => field !== "");
  if (!areFloats(floats)) return false;
  if (floats.some((field) => /[.,]0$/.test(field) || digitsOf(field) > 15)) return true;
  const isFloat32 = (field: string): boolean =>
    Number(Math.fround(Number(field)).toPrecision(digitsOf(field) || 1)) === Number(field);
  return floats.some((field) => digitsOf(field) > 7) && floats.every(isFloat32);
}

export const isSpreadsheetError = (field: string): boolean => SPREADSHEET_ERROR.test(field);

export type Kind = "number" | "missing" | "text";

/** The values that stand for a missing one: the usual words, and the user's own. */
export class MissingValues {
  private readonly words: Set<string>;
  /** So that -999 matches -999.00 too. */
  private readonly numbers: Set<number>;
  /** Whether any of the user's values reads as a number. */
  readonly includesNumbers: boolean;

  constructor(extra: TableOptions["missing"] = []) {
    const words = [extra].flat().map((value) => String(value).trim());
    this.words = new Set(words);
    this.numbers = new Set(words.filter((word) => PLAIN.test(word)).map(Number));
    this.includesNumbers = words.some((word) => this.kindOf(word) === "number");
  }

  has(field: string): boolean {
    return this.words.has(field) || MISSING.test(field) || isSpreadsheetError(field);
  }

  hasNumber(field: string, value: number): boolean {
    return this.includesNumbers && (this.words.has(field) || this.numbers.has(value));
  }

  /** With either decimal mark, for use before the file's own is known. */
  kindOf(field: string): Kind {
    if ((respelled(field, ".") ?? respelled(field, ",")) !== undefined) return "number";
    return this.has(field) ? "missing" : "text";
  }
}
