// The code that gives one table of a map as a matrix, with NaN where a cell has no number.
import { literal } from "../../../app/protocol/plain-text.ts";
import { enclosed } from "../../documents/enclosed-code.ts";
import type { Measure } from "./measure.ts";
import type { Section } from "./sections.ts";

/** How code reaches a map's tensors. */
export interface MapSource {
  /** The lines that load the files, and declare what the measures use. */
  readonly prelude: string;
  /** What a measure is given for a cell, such as `file["h.0.weight"]`, if code can reach it. */
  readonly argumentsOf: (id: string) => readonly string[] | undefined;
}

/** One expression in `layer` that gives each layer's, if they differ only in its name. */
function generalized(layers: readonly string[], expressions: readonly string[]): string | undefined {
  const [[layer], [first]] = [layers, expressions];
  if (!layers.every((each) => /^[\w.]+$/.test(each))) return undefined;
  for (let at = first.indexOf(layer); at >= 0; at = first.indexOf(layer, at + 1)) {
    const [before, after] = [first.slice(0, at), first.slice(at + layer.length)];
    if (!expressions.every((each, row) => each === before + layers[row] + after)) continue;
    if (before.endsWith("[") && after.startsWith("]")) return `${before}layer${after}`;
    if (/\["[^"\\]*$/.test(before)) return `${before}" + layer + "${after}`;
  }
  return undefined;
}

function columnCode(layers: readonly string[], given: readonly (readonly string[] | undefined)[]): string {
  if (given.every((each) => each !== undefined)) {
    const general = given[0].map((_, at) =>
      generalized(
        layers,
        given.map((each) => each[at]),
      ),
    );
    if (!general.includes(undefined)) return `measure(${general.join(", ")})`;
  }
  const entries = given.flatMap((each, row) =>
    each ? `${literal(layers[row])}: () => measure(${each.join(", ")})` : [],
  );
  return entries.length > 0 ? `({ ${entries.join(", ")} })[layer]?.() ?? NaN` : "NaN";
}

export function mapCode(
  { columns, rows }: Section,
  measure: Measure,
  source: MapSource,
  name = "map",
): string {
  const layers = rows.map(({ label }) => label);
  const kinds = columns.map((_, column) => {
    const places = rows.map(({ cells }) => cells.get(column));
    const given = places.map((place) => place && source.argumentsOf(place.id));
    return `  ${columnCode(layers, given)},`;
  });
  const statements = [
    source.prelude,
    `const measure = ${measure.code};`,
    `const layers = [${layers.map((layer) => literal(layer)).join(", ")}];`,
    "return torch.tensor(layers.map((layer) => [",
    ...kinds,
    ']), { dtype: "float64" });',
  ];
  return `${enclosed(name, statements)}\n${name}`;
}
