export function code(source: string, fields: object = {}) {
  return { cell_type: "code", source, metadata: {}, execution_count: null, outputs: [], ...fields };
}

export function markdown(source: string) {
  return { cell_type: "markdown", source, metadata: {} };
}

/** The text of a notebook that names no kernel. A string stands for a code cell. */
export function notebookText(cells: (string | object)[], metadata: object = {}) {
  return JSON.stringify({
    nbformat: 4,
    nbformat_minor: 5,
    metadata,
    cells: cells.map((cell, index) => ({
      id: `cell-${index}`,
      ...(typeof cell === "string" ? code(cell) : cell),
    })),
  });
}
