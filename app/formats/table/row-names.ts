// R's write.table starts each row with its name, and gives that column no field in the header.
import { warn } from "../io/progress.ts";
import { citedRow, inDoubt } from "./messages.ts";
import type { MissingValues } from "./numbers.ts";
import { quotesOf } from "./quoting.ts";
import type { Row } from "./rows.ts";

export const countsFromOne = (rows: readonly Row[]): boolean =>
  rows.every(({ fields }, index) => fields[0].trim() === String(index + 1));

/** The first row with a blank name put first, if it is such a header. */
export function headerOverRowNames(
  [top, ...body]: readonly Row[],
  separator: string,
  missing: MissingValues,
  isStated: boolean,
): Row | undefined {
  const width = top.fields.length + 1;
  if (body.at(0)?.line !== top.line + 1 || top.filled < top.fields.length) return undefined;
  if (body.some(({ fields }) => fields.length !== width) || body.every(({ filled }) => filled < width))
    return undefined;
  const names = body.map(({ fields }) => fields[0].trim());
  if (new Set(names).size < names.length) return undefined;
  const isText = (field: string): boolean => missing.kindOf(field.trim()) === "text";
  const isQuoted = quotesOf(top, separator).every(Boolean) && body.every(({ written }) => written[0] === '"');
  const areNumbered =
    separator === "\t" ? names.every((name) => /^\d+$/.test(name)) : separator === " " && countsFromOne(body);
  if (!isQuoted && !(top.fields.every(isText) && (areNumbered || names.every(isText)))) return undefined;
  // Words in the second row make it the header, and the first a title.
  if (
    body[0].fields.every(isText) ||
    (body.length > 1 && body[0].fields.slice(1).every(isText) && !countsFromOne(body))
  )
    return undefined;
  if (!isQuoted && !isStated && (separator === " " || width === 2)) {
    // Read as a header, a title would cost the table its first column.
    if (areNumbered)
      throw inDoubt(top, "a header above numbered rows, or a title", "{ header: true } or { header: false }");
    warn(
      `${citedRow(top)}, which is taken for a header above rows that start with their names; if it is a title, pass { header: false }`,
    );
  }
  return { ...top, fields: ["", ...top.fields], filled: width, written: `${separator}${top.written}` };
}
