import declarations from "#declarations";
import type TS from "typescript";
import { GLUE_DECLARATIONS } from "../../../app/language/typed/glue.ts";
import type { CellFile, NotebookFiles } from "./notebook-files.ts";
import { libFileMap, ts } from "./typescript.ts";

export const LIBRARY_FILE = "/kindling.d.ts";
const NODE_FILE = "/node_modules/@types/node/index.d.ts";

/** Not strict: notebooks are written as JavaScript. */
const OPTIONS: TS.CompilerOptions = {
  strict: false,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  noEmit: true,
  types: [],
};

const FIXED_FILES = new Map<string, string>([
  ...Object.entries(libFileMap).map(([name, text]) => [`/${name}`, text] as const),
  ...Object.entries(declarations.node),
  [LIBRARY_FILE, declarations.library + GLUE_DECLARATIONS],
]);

/** One cell, in a program that holds only what it needs. */
export interface CheckedCell extends CellFile {
  readonly notebook: NotebookFiles;
  readonly service: TS.LanguageService;
  readonly checker: TS.TypeChecker;
  readonly file: TS.SourceFile;
  readonly tensorType: TS.Type;
}

export class Project {
  #modules = new Map<string, string>();
  #version = 0;
  #globals: ReadonlySet<string> | undefined;
  readonly #service: TS.LanguageService;

  constructor() {
    const readFile = (name: string): string | undefined => this.#modules.get(name) ?? FIXED_FILES.get(name);
    this.#service = ts.createLanguageService({
      getCompilationSettings: () => OPTIONS,
      getProjectVersion: () => String(this.#version),
      getScriptFileNames: () => [LIBRARY_FILE, NODE_FILE, ...this.#modules.keys()],
      getScriptVersion: (name) => this.#modules.get(name) ?? "",
      getScriptSnapshot: (name) => {
        const text = readFile(name);
        return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
      },
      getCurrentDirectory: () => "/",
      getDefaultLibFileName: () => "/lib.esnext.d.ts",
      useCaseSensitiveFileNames: () => true,
      fileExists: (name) => readFile(name) !== undefined,
      readFile,
    });
  }

  get globals(): ReadonlySet<string> {
    if (this.#globals) return this.#globals;
    const program = this.#service.getProgram()!;
    const script = program.getSourceFile(NODE_FILE)!;
    const symbols = program.getTypeChecker().getSymbolsInScope(script, ts.SymbolFlags.Value);
    return (this.#globals = new Set(symbols.map(({ name }) => name)));
  }

  check(notebook: NotebookFiles, cell: CellFile): CheckedCell {
    const modules = notebook.modulesFor(cell, this.globals);
    const isSame =
      modules.size === this.#modules.size &&
      [...modules].every(([name, text]) => this.#modules.get(name) === text);
    if (!isSame) this.#version++;
    this.#modules = modules;
    const program = this.#service.getProgram()!;
    const checker = program.getTypeChecker();
    const tensor = checker.resolveName("Tensor", undefined, ts.SymbolFlags.Type, false)!;
    const file = program.getSourceFile(cell.fileName)!;
    return {
      ...cell,
      notebook,
      service: this.#service,
      checker,
      file,
      tensorType: checker.getDeclaredTypeOfSymbol(tensor),
    };
  }
}
