// Writes what the editor's type checker knows beside the language, which is `torch`, the other globals of a
// cell and Node; and the types of the npm package. Each build runs this. So does npm, as `prepare`, in a
// clone from git, which it packs without a build.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import ts from "typescript";
import { filesUnder } from "../setup/fingerprint.js";
import { inBuild, inRoot, root } from "../setup/paths.js";
import { declareModules } from "./modules.js";
import { declareOperations } from "./operations.js";
import { commentOn } from "./symbols.js";
import { TypePrinter } from "./type-printer.js";

const MODULES = {
  torch: "app/library/torch.ts",
  dtype: "app/protocol/dtype.ts",
  methods: "app/torch/methods.ts",
  signatures: "app/torch/declaration/signatures.ts",
  modules: "app/torch/nn/modules/index.ts",
  globals: "app/kernel/runtime/globals.ts",
};

/** Each namespace that has operations, with their module. One that only leads to others has none. */
const NAMESPACES = new Map([
  ["torch", "app/torch/operations/index.ts"],
  ["torch.linalg", "app/torch/algebra/linalg.ts"],
  ["torch.autograd", "app/torch/autograd/operations.ts"],
  ["torch.nn", undefined],
  ["torch.nn.utils", "app/torch/nn/utils.ts"],
  ["torch.nn.functional", "app/torch/nn/functional.ts"],
  ["torch.nn.init", "app/torch/nn/init.ts"],
]);

/** @type {(declarations: Map<string, string>) => string} */
const lines = (declarations) => [...declarations.values()].join("\n");

/** @type {(namespace: ts.Symbol) => string} */
const titleOf = ({ name }) => name[0].toUpperCase() + name.slice(1);

const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile(inRoot("app/tsconfig.json"), (path) => ts.sys.readFile(path)).config,
  ts.sys,
  inRoot("app"),
);
const program = ts.createProgram(
  [...Object.values(MODULES), ...NAMESPACES.values()].flatMap((path) => (path ? inRoot(path) : [])),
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

/** @type {(symbol: ts.Symbol) => ts.Symbol} */
const resolved = (symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** @param {boolean} isPlain for the package, and not for the editor */
function declareLibrary(isPlain) {
  const dtype = checker.getDeclaredTypeOfSymbol(exported(MODULES.dtype, "DType"));
  const printer = new TypePrinter(checker, /** @type {ts.UnionType} */ (dtype), isPlain);
  /** @type {string[]} */
  const interfaces = [];
  let namespaces = "";
  /** @type {(path: string, symbol: ts.Symbol) => import("./operations.js").Declared} */
  const declareNamespace = (path, symbol) => {
    const module = NAMESPACES.get(path);
    const prefix = path === "torch" ? "" : `${symbol.name}$`;
    const declared = declareOperations(checker, printer, module ? exportsOf(module) : [], prefix);
    const type = checker.getTypeOfSymbol(symbol);
    const classes =
      path === "torch.nn"
        ? declareModules(checker, printer, exportsOf(MODULES.modules).map(resolved))
        : undefined;
    const members = new Map([...declared.functions, ...(classes?.members ?? [])]);
    interfaces.push(...(classes?.types ?? []));
    namespaces += classes?.namespace ?? "";
    for (const inner of type.getProperties().filter(({ name }) => NAMESPACES.has(`${path}.${name}`))) {
      declareNamespace(`${path}.${inner.name}`, inner);
      members.set(inner.name, `${commentOn(inner.valueDeclaration)}${inner.name}: ${titleOf(inner)};`);
    }
    interfaces.push(
      `interface ${titleOf(symbol)} { ${printer.members(type, true, members)}\n${lines(members)} }`,
      ...declared.options,
    );
    return declared;
  };
  const general = declareNamespace("torch", exported(MODULES.torch, "torch"));
  const tensor = checker.getDeclaredTypeOfSymbol(exported(MODULES.methods, "PublicTensor"));
  const out = checker.getDeclaredTypeOfSymbol(exported(MODULES.signatures, "Out"));
  const globals = (isPlain ? [] : exportsOf(MODULES.globals)).map((each) =>
    printer.member(resolved(each), true, {
      callable: "function ",
      other: "const ",
    }),
  );
  return `
interface Out { ${printer.members(out, false)} }
interface ${isPlain ? "Tensor" : "TensorMembers"} { ${printer.members(tensor, true, general.methods)}\n${lines(general.methods)} }
${isPlain ? `declare ${namespaces}` : `declare global { ${globals.join("\n")}\n${namespaces} }`}
${[...interfaces, ...printer.named.values()].join("\n")}
`;
}

const nodeFiles = ["@types/node", "undici-types"]
  .flatMap((name) => filesUnder(inRoot("node_modules", name)))
  .filter((file) => file.endsWith(".d.ts") && !file.includes(`${sep}ts5.`))
  .map((file) => [`/${relative(root, file).replaceAll(sep, "/")}`, readFileSync(file, "utf8")]);

/** @type {unknown} */
const node = Object.fromEntries(nodeFiles);
const [folder = inBuild()] = process.argv.slice(2);
for (const needed of [folder, inRoot("dist")]) mkdirSync(needed, { recursive: true });
writeFileSync(join(folder, "declarations.json"), JSON.stringify({ library: declareLibrary(false), node }));
writeFileSync(
  inRoot("dist/library.d.ts"),
  `/** The tensor library, with PyTorch's names in camelCase. */
declare const torch: Torch;
type Tensor$Instance = Tensor;
declare namespace torch { type Tensor = Tensor$Instance; }
/** Needs neither the types of Node nor those of the DOM. */
interface URL { readonly href: string; }
export { torch };
export type { DType, Tensor };
${declareLibrary(true).replace(/ +$/gm, "")}`,
);
