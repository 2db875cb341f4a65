import { Lines, type Position } from "../../../language/lines.ts";
import type { UnitKind } from "../../../language/unit.ts";
import type { SourceLocation } from "../../../protocol/kernel.ts";

/** A text that the user wrote. */
export class Source {
  readonly kind: UnitKind;
  readonly text: string;
  readonly lines: Lines;
  /** What a stack calls it. */
  readonly label: string;
  readonly #id: string;

  private constructor(kind: UnitKind, id: string, label: string, text: string) {
    this.kind = kind;
    this.#id = id;
    this.label = label;
    this.text = text;
    this.lines = new Lines(text);
  }

  static ofCell(cellId: string, executionCount: number, text: string): Source {
    return new Source("cell", cellId, `cell [${executionCount}]`, text);
  }

  static ofFile(path: string, text: string): Source {
    return new Source("file", path, path, text);
  }

  locationOf(position: Position): SourceLocation {
    return this.kind === "cell" ? { cellId: this.#id, ...position } : { file: this.#id, ...position };
  }
}
