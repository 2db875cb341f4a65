// Writes what one file holds in another format. It fails, writing nothing, where a tensor would be lost.
import { checkedOptions, onFile, readFile } from "../file-call.ts";
import type { Options } from "../format.ts";
import { extensionOf, formatToRead, formatToWrite } from "../formats.ts";
import { replaceFile } from "../io/replace-file.ts";
import type { Source } from "../io/source.ts";
import { save } from "../load.ts";
import { Losses, cannotHoldUnread, warnOfLeftOut } from "../losses.ts";
import { Unread, bytesOf } from "../members.ts";
import { readWithNotes } from "../table/read.ts";
import { hasUnitRow } from "../table/write.ts";
import { readWholeFile } from "../whole-file.ts";
import { pickArray } from "./pick.ts";

function copy(input: string, output: string): void {
  const bytes = readFile(input, bytesOf);
  onFile("save", "write", output, (path) => replaceFile(path, (sink) => sink.elements(bytes)));
}

export function convert(input: string, output: string, options: Options): void {
  const target = onFile("save", "write", output, formatToWrite);
  const format = readFile(input, formatToRead);
  const isSameKind =
    format === target && (format.extensions.length === 1 || extensionOf(input) === extensionOf(output));
  if (isSameKind && format.isCopied && Object.keys(options).length === 0) return copy(input, output);
  const readTable = (source: Source): [object, Options] =>
    readWithNotes(
      source,
      checkedOptions(options, format.readOptions),
      target.holdsOnly,
      hasUnitRow(extensionOf(output)),
    );
  const [table, writeOptions] = format.holdsOnly === "columns" ? readFile(input, readTable) : [];
  const { value, extras } = table
    ? { value: table, extras: [] }
    : readWholeFile(input, options, { needsTensor: false });
  const losses = new Losses(value);
  const picked = onFile("save", "write", output, () => {
    for (const [name, extra] of extras)
      if (extra instanceof Unread && extra.stored?.isArray) throw cannotHoldUnread(name, extra);
    if (!target.holdsOnly) return value;
    if (target !== format) return pickArray(value, target.holdsOnly === "columns", losses);
    losses.addHidden("", value);
    return value;
  });
  save(picked, output, writeOptions);
  losses.report();
  const leftOut = new Set(extras.flatMap(([name, , scope]) => (scope ? [] : name)));
  warnOfLeftOut([...leftOut], "which the file holds apart from its data");
}
