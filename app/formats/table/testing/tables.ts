// Reads and writes tables in a folder that lasts as long as the test file, and collects the warnings.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { isTensor } from "../../../torch/tensor.ts";
import "../../../library/torch.ts";
import { withOpenFile } from "../../io/open-file.ts";
import { replaceFile } from "../../io/replace-file.ts";
import { folder } from "../../testing/folder.ts";
import { readTable, table } from "../format.ts";

function reading(contents, extension, read) {
  const path = join(folder, `read${extension}`);
  writeFileSync(path, contents);
  const warnings = [];
  const spy = vi.spyOn(console, "warn").mockImplementation((message) => warnings.push(message));
  try {
    return { ...read(path), warnings };
  } finally {
    spy.mockRestore();
  }
}

export function loaded(contents, options = {}, extension = ".csv") {
  return reading(contents, extension, (path) => {
    const matrix = withOpenFile(path, (source) => table.read(source, options));
    return { matrix, columns: matrix.columns, rows: matrix.tolist() };
  });
}

export function byName(contents, options = {}, extension = ".csv") {
  return reading(contents, extension, (path) => ({
    entries: Object.entries(readTable(path, options)).map(([name, column]) => [
      name,
      isTensor(column) ? column.tolist() : column,
    ]),
  }));
}

export function saved(value, extension = ".csv", options = {}) {
  const path = join(folder, `saved${extension}`);
  replaceFile(path, (sink) => table.write(value, sink, options, extension));
  return readFileSync(path, "utf8");
}
