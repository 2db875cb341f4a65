import { dataRows } from "./body.ts";
import type { Layout } from "./layout.ts";
import { cited, type Cell } from "./messages.ts";
import { respelled } from "./numbers.ts";
import type { Decimal } from "./options.ts";

const REMEDY = 'pass { decimal: "." } or { decimal: "," }';

/** Reads as far as the first block with a number in these columns that only one decimal mark explains. */
export function findDecimal(layout: Layout, columns: readonly number[]): Decimal {
  let point: Cell | undefined;
  let comma: Cell | undefined;
  let doubtful: Cell | undefined;
  for (const rows of dataRows(layout)) {
    for (const { line, fields } of rows) {
      for (const column of columns) {
        const text = fields[column]?.trim() ?? "";
        if (!/[.,]/.test(text) || layout.missing.has(text)) continue;
        const withPoint = respelled(text, ".");
        const withComma = respelled(text, ",");
        if (withPoint === withComma) continue;
        if (withComma === undefined) point ??= { line, text };
        else if (withPoint === undefined) comma ??= { line, text };
        // Points between thousands go with decimal commas, and those with semicolons.
        else if (text.includes(",") || layout.separator === ";") doubtful ??= { line, text };
      }
    }
    if (point && comma)
      throw new Error(`${cited(point)} but ${cited(comma)}, with another decimal mark; ${REMEDY}`);
    if (point ?? comma) return point ? "." : ",";
  }
  if (doubtful) throw new Error(`${cited(doubtful)}, which could be thousands or a fraction; ${REMEDY}`);
  return ".";
}
