// Writes what the editor's type checker knows beside the language: `torch`, the other globals of a cell, and Node.
import { readFileSync, writeFileSync } from "node:fs";
import { relative, sep } from "node:path";
import ts from "typescript";
import { filesUnder } from "../setup/fingerprint.js";
import { inRoot, root } from "../setup/paths.js";
import { declareOperations } from "./operations.js";
import { TypePrinter } from "./type-printer.js";

const MODULES = {
  torch: "app/torch/index.ts",
  dtype: "app/protocol/dtype.ts",
  methods: "app/torch/methods.ts",
  signatures: "app/torch/declaration/signatures.ts",
  operations: "app/torch/operations/index.ts",
  linalg: "app/torch/algebra/linalg.ts",
  globals: "app/kernel/globals.ts",
};

/** @type {(declarations: Map<string, string>) => string} */
const lines = (declarations) => [...declarations.values()].join("\n");

function declareLibrary() {
  const { options } = ts.parseJsonConfigFileContent(
    ts.readConfigFile(inRoot("app/tsconfig.json"), (path) => ts.sys.readFile(path)).config,
    ts.sys,
    inRoot("app"),
  );
  const program = ts.createProgram(
    Object.values(MODULES).map((path) => inRoot(path)),
    options,
  );
  const checker = program.getTypeChecker();
  /** @type {(path: string) => ts.Symbol[]} */
  const exportsOf = (path) =>
    checker.getExportsOfModule(
      /** @type {ts.Symbol} */ (
        checker.getSymbolAtLocation(/** @type {ts.Node} */ (program.getSourceFile(inRoot(path))))
      ),
    );
  /** @type {(path: string, name: string) => ts.Symbol} */
  const exported = (path, name) =>
    /** @type {ts.Symbol} */ (exportsOf(path).find((each) => each.name === name));

  const dtype = checker.getDeclaredTypeOfSymbol(exported(MODULES.dtype, "DType"));
  const printer = new TypePrinter(checker, /** @type {ts.UnionType} */ (dtype));
  const general = declareOperations(checker, printer, exportsOf(MODULES.operations), "");
  const linalg = declareOperations(checker, printer, exportsOf(MODULES.linalg), "linalg$");
  const torch = checker.getTypeOfSymbol(exported(MODULES.torch, "torch"));
  const tensor = checker.getDeclaredTypeOfSymbol(exported(MODULES.methods, "PublicTensor"));
  const out = checker.getDeclaredTypeOfSymbol(exported(MODULES.signatures, "Out"));
  const globals = exportsOf(MODULES.globals).map((each) =>
    printer.member(each.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(each) : each, true, {
      callable: "function ",
      other: "const ",
    }),
  );
  return `
interface Out { ${printer.members(out, false)} }
interface TensorMembers { ${printer.members(tensor, true, general.methods)}\n${lines(general.methods)} }
interface Linalg { ${lines(linalg.functions)} }
interface Torch {
  /** Decompositions, solvers and norms. */
  linalg: Linalg;
  ${printer.members(torch, true, new Map([...general.functions, ["linalg", ""]]))}
  ${lines(general.functions)}
}
declare global { ${globals.join("\n")} }
${[...general.options, ...linalg.options, ...printer.named.values()].join("\n")}
`;
}

const nodeFiles = ["@types/node", "undici-types"]
  .flatMap((name) => filesUnder(inRoot("node_modules", name)))
  .filter((file) => file.endsWith(".d.ts") && !file.includes(`${sep}ts5.`))
  .map((file) => [`/${relative(root, file).replaceAll(sep, "/")}`, readFileSync(file, "utf8")]);

/** @type {unknown} */
const node = Object.fromEntries(nodeFiles);
writeFileSync(process.argv[2], JSON.stringify({ library: declareLibrary(), node }));
