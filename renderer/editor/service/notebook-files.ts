// Each cell is a module that exports its names and imports those that it uses, so a name can be declared again.
import { PREFIX } from "../../../app/language/helpers.ts";
import { typeCell, type TypedCell } from "../../../app/language/typed/typed-cell.ts";

/** A cell is checked with at most this many of the nearest that it depends on. Names from the rest have no type. */
const MAX_CELLS_CHECKED = 64;

export interface CellFile {
  readonly id: string;
  readonly fileName: string;
  readonly typed: TypedCell;
}

let fileCount = 0;

export class NotebookFiles {
  #cells = new Map<string, CellFile>();
  #places = new Map<CellFile, number>();
  /** The cells that declare each name, in order. */
  #declarers = new Map<string, CellFile[]>();

  /** `order` lists every code cell, and `sources` those whose text is new. */
  update(order: readonly string[], sources: ReadonlyMap<string, string>): void {
    const cells = order.map((id): CellFile => {
      const [known, source] = [this.#cells.get(id), sources.get(id)];
      if (source === undefined) return known!;
      return { id, fileName: known?.fileName ?? `/cell${fileCount++}.ts`, typed: typeCell(source) };
    });
    this.#cells = new Map(cells.map((cell) => [cell.id, cell]));
    this.#places = new Map(cells.map((cell, place) => [cell, place]));
    this.#declarers = new Map();
    for (const cell of cells) {
      for (const name of cell.typed.declared) {
        if (!this.#declarers.get(name)?.push(cell)) this.#declarers.set(name, [cell]);
      }
    }
  }

  get(cellId: string): CellFile | undefined {
    return this.#cells.get(cellId);
  }

  withFileName(name: string): CellFile | undefined {
    return [...this.#cells.values()].find(({ fileName }) => fileName === name);
  }

  get names(): string[] {
    return [...this.#declarers.keys()];
  }

  isAssigned(name: string): boolean {
    return [...this.#cells.values()].some(({ typed }) => typed.assigned.has(name));
  }

  /** The nearest earlier cell that declares a name, or else, unless a global has that name, the next. */
  declarerOf(name: string, user: CellFile, globals?: ReadonlySet<string>): CellFile | undefined {
    const others = this.#declarers.get(name)?.filter((cell) => cell !== user) ?? [];
    const earlier = others.findLast((cell) => this.#places.get(cell)! < this.#places.get(user)!);
    return earlier ?? (globals?.has(name) ? undefined : others.at(0));
  }

  /** The text of a cell's module and of those that it depends on, by file name. */
  modulesFor(root: CellFile, globals: ReadonlySet<string>): Map<string, string> {
    const modules = new Map<string, string>();
    const reached = new Set([root]);
    for (const cell of reached) {
      const { mapped, declared, words } = cell.typed;
      // These come last, where they move no offset.
      const lines = [`;export { ${[...declared].map((name) => `${name} as ${PREFIX}${name}`).join(", ")} };`];
      for (const word of words) {
        const declarer = !declared.has(word) && this.declarerOf(word, cell, globals);
        if (!declarer) continue;
        if (cell === root || reached.size < MAX_CELLS_CHECKED) reached.add(declarer);
        lines.push(`import { ${PREFIX}${word} as ${word} } from ".${declarer.fileName}";`);
      }
      modules.set(cell.fileName, `${mapped.text}\n${lines.join("\n")}`);
    }
    return modules;
  }
}
