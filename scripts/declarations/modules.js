// Declares the classes of `torch.nn`, whose instances are called as their `forward` is.
import { declareOperations } from "./operations.js";
import { commentOn } from "./symbols.js";

/** @import ts from "typescript" */
/** @import { TypePrinter } from "./type-printer.js" */

/** A subclass may have another `forward`, so a call gives whatever that does. */
const RESULT = 'ReturnType<this["forward"]>';

const LOOSE_TYPES = `
interface AnyModule extends Module { [member: string]: any }
type Output = Tensor & { [member: string]: any };`;

/**
 * @param {ts.TypeChecker} checker
 * @param {TypePrinter} printer
 * @param {ts.Symbol[]} members of `torch.nn`, of which only the classes of modules are declared
 * @returns {{ members: Map<string, string>, types: string[], namespace: string }}
 */
export function declareModules(checker, printer, members) {
  /** @type {(symbol: ts.Symbol) => ts.Type | undefined} */
  const instanceOf = (symbol) =>
    checker.getTypeOfSymbol(symbol).getConstructSignatures().at(0)?.getReturnType();
  const classes = members.filter((symbol) => instanceOf(symbol)?.getProperty("namedParameters"));
  const base = /** @type {ts.Type} */ (
    instanceOf(/** @type {ts.Symbol} */ (classes.find(({ name }) => name === "Module")))
  );
  const types = [LOOSE_TYPES];
  // One layer may be a field of another. Of the classes that share a type, the first names it.
  for (const symbol of classes.toReversed()) printer.known.set(instanceOf(symbol), symbol.name);

  /** @type {(symbol: ts.Symbol, field: string, label: string, result?: string) => string} */
  const listed = (symbol, field, label, result) => {
    const declared = declareOperations(checker, printer, [symbol], `${field}$`, { field, label, result });
    types.push(...declared.options.filter((options) => !types.includes(options)));
    return [...declared.functions.values()].join("\n");
  };

  /** @type {(symbol: ts.Symbol) => string} */
  function constructorsOf(symbol) {
    const type = checker.getTypeOfSymbol(symbol);
    if (type.getProperty("signatures"))
      return ["", "new "].map((label) => listed(symbol, "signatures", label, symbol.name)).join("\n");
    const lists = printer.signatures(type.getCallSignatures()[0], symbol.name);
    return lists.flatMap((list) => [list, `new ${list}`]).join("\n");
  }

  /** @type {(symbol: ts.Symbol, instance: ts.Type) => string} */
  function instanceMembers(symbol, instance) {
    const inherited = base
      .getProperties()
      .filter(
        ({ name, declarations }) =>
          instance !== base && instance.getProperty(name)?.declarations?.[0] === declarations?.[0],
      );
    const own = printer.fields(instance, true, new Set(inherited.map(({ name }) => name)));
    if (instance === base) return `(...inputs: any[]): ${RESULT};\n${own}`;
    if (!checker.getTypeOfSymbol(symbol).getProperty("forwards")) return own;
    return [listed(symbol, "forwards", "", RESULT), listed(symbol, "forwards", "forward"), own].join("\n");
  }

  const declared = new Map();
  for (const symbol of classes) {
    const { name } = symbol;
    const comment = commentOn(symbol.valueDeclaration);
    const body = instanceMembers(symbol, /** @type {ts.Type} */ (instanceOf(symbol)));
    const constructors = constructorsOf(symbol);
    types.push(
      `${comment}interface ${name} ${name === "Module" ? "" : "extends Module "}{ ${body} }`,
      `interface ${name}Class { ${constructors}\nprototype: ${name} }`,
      `type ${name}$Instance = ${name};`,
    );
    declared.set(name, `${comment}${name}: ${name}Class;`);
  }
  const aliases = classes.map(({ name }) => `type ${name} = ${name}$Instance;`);
  const namespace = `namespace torch.nn { ${aliases.join("\n")} type Parameter = Tensor; }`;
  return { members: declared, types, namespace };
}
