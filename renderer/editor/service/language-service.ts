import type {
  Completion,
  Completions,
  Definition,
  Description,
  Hover,
  Problem,
  Signatures,
} from "./answers.ts";
import { completionsAt, describeCompletion, describeSymbol, tensorMembers } from "./completions.ts";
import { definitionAt, hoverAt } from "./hover.ts";
import { NotebookFiles } from "./notebook-files.ts";
import { syntaxProblem, typeProblems } from "./problems.ts";
import { type CheckedCell, Project } from "./project.ts";
import { signaturesAt } from "./signatures.ts";
import { ts } from "./typescript.ts";

export interface CellAddress {
  readonly notebookId: number;
  readonly cellId: string;
}

/** Answers questions about the cells of every open notebook. A cell that it does not know has no answers. */
export class LanguageService {
  readonly #project = new Project();
  readonly #notebooks = new Map<number, NotebookFiles>();

  /** `order` lists every code cell, and `sources` those whose text is new. */
  update(notebookId: number, order: readonly string[], sources: ReadonlyMap<string, string>): void {
    if (!this.#notebooks.has(notebookId)) this.#notebooks.set(notebookId, new NotebookFiles());
    this.#notebooks.get(notebookId)!.update(order, sources);
  }

  close(notebookId: number): void {
    this.#notebooks.delete(notebookId);
  }

  /** A syntax error is shown alone, since what follows from it is guesswork. */
  problems(address: CellAddress): Problem[] | undefined {
    const cell = this.#notebooks.get(address.notebookId)?.get(address.cellId);
    const syntax = cell && syntaxProblem(cell.typed);
    return syntax ? [syntax] : this.#ask(address, typeProblems);
  }

  completions(address: CellAddress, offset: number): Completions | undefined {
    return this.#ask(address, (cell) => completionsAt(cell, offset));
  }

  /** For a value that only the kernel knows to be a tensor. */
  tensorMembers(address: CellAddress): Completion[] | undefined {
    return this.#ask(address, tensorMembers);
  }

  describeCompletion(address: CellAddress, offset: number, item: Completion): Description | undefined {
    return this.#ask(address, (cell) => {
      const { notebook, id } = cell;
      // A cell imports only the names that it already uses.
      const declarer = item.kind === "variable" && notebook.declarerOf(item.name, notebook.get(id)!);
      if (!declarer) return describeCompletion(cell, offset, item);
      const other = this.#project.check(notebook, declarer);
      const symbol = other.checker.resolveName(item.name, other.file, ts.SymbolFlags.All, true);
      return symbol && describeSymbol(other, symbol);
    });
  }

  signatures(address: CellAddress, offset: number): Signatures | undefined {
    return this.#ask(address, (cell) => signaturesAt(cell, offset));
  }

  hover(address: CellAddress, offset: number): Hover | undefined {
    return this.#ask(address, (cell) => hoverAt(cell, offset));
  }

  definition(address: CellAddress, offset: number): Definition | undefined {
    return this.#ask(address, (cell) => definitionAt(cell, offset));
  }

  #ask<Answer>(
    { notebookId, cellId }: CellAddress,
    question: (cell: CheckedCell) => Answer,
  ): Answer | undefined {
    const notebook = this.#notebooks.get(notebookId);
    const cell = notebook?.get(cellId);
    return cell && question(this.#project.check(notebook!, cell));
  }
}
