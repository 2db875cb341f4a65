// Declares each operation with its real parameters, read from the type of its declaration.
import ts from "typescript";
import { commentOn } from "./symbols.js";

/** @import { TypePrinter } from "./type-printer.js" */
/** @typedef {{ name: string, arity: string, type: string }} Parameter */
/** @typedef {{ functions: Map<string, string>, methods: Map<string, string>, options: string[] }} Declared */

/** @type {(parameter: Parameter, type?: string) => string} */
const declare = ({ name, arity, type: own }, type = own) =>
  `${name}${arity === "optional" ? "?" : ""}: ${type}`;

/**
 * The parameter lists of one form. The options may stand wherever all that is required has been given, or else
 * name it. The first list is the one that the editor shows.
 * @type {(parameters: Parameter[], options: string) => string[]}
 */
function listsOf(parameters, options) {
  const last = parameters.findLastIndex(({ arity }) => arity !== "optional");
  const spread = parameters.findIndex(({ arity }) => arity === "variadic");
  const list = parameters
    .slice(0, spread < 0 ? undefined : spread)
    .map((parameter, index) =>
      index < last
        ? `${parameter.name}: ${parameter.type}`
        : declare(parameter, `${parameter.type} | ${options}`),
    );
  const types = new Set(
    parameters.slice(spread).flatMap(({ type, arity }) => {
      const item = arity === "variadic" && /^readonly \(?(.*?)\)?\[\]$/.exec(type)?.[1];
      return item ? [item, type] : [type];
    }),
  );
  const end =
    spread < 0
      ? `options?: ${options}`
      : `...${parameters[spread].name}: (${[...types, options].join(" | ")})[]`;
  const byName = list
    .slice(0, Math.max(last, 0))
    .map((_, count) => [...list.slice(0, count), `named: ${options}`]);
  return [[...list, end], ...byName].map((each) => each.join(", "));
}

/**
 * @param {ts.TypeChecker} checker
 * @param {TypePrinter} printer
 * @param {ts.Symbol[]} operations
 * @param {string} prefix keeps the names of one namespace's options apart from another's
 * @param {{ field?: string, label?: string, result?: string }} [as] for a layer's constructor or call: where its signatures are, and what replaces its name and result
 * @returns {Declared}
 */
export function declareOperations(checker, printer, operations, prefix, as = {}) {
  /** @type {(type: ts.Type, name: string) => ts.Type} */
  const field = (type, name) => checker.getTypeOfSymbol(/** @type {ts.Symbol} */ (type.getProperty(name)));
  /** @type {(type: ts.Type) => readonly ts.Type[]} */
  const items = (type) => checker.getTypeArguments(/** @type {ts.TypeReference} */ (type));
  /** @type {(type: ts.Type) => string[]} */
  const words = (type) =>
    (type.isUnion() ? type.types : [type]).flatMap((each) => (each.isStringLiteral() ? [each.value] : []));

  /** @type {Declared} */
  const declared = { functions: new Map(), methods: new Map(), options: [] };
  for (const exported of operations) {
    const { name } = exported;
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const comment = commentOn(symbol.valueDeclaration);
    const signatures = items(field(checker.getTypeOfSymbol(symbol), as.field ?? "signatures")).map(
      (signature) => ({
        forms: words(items(field(signature, "forms"))[0]),
        receiver: words(field(signature, "receiver"))[0],
        result:
          as.result ?? printer.print(field(signature, "run").getCallSignatures()[0].getReturnType(), true),
        parameters: items(field(signature, "parameters")).map((parameter) => ({
          name: words(field(parameter, "name"))[0],
          arity: words(field(parameter, "arity"))[0],
          type: printer.print(items(parameter)[1]),
        })),
      }),
    );
    // A tensor passes for a number, so `max(other)` must be tried before `max(dim)`.
    const tensorCount = (/** @type {Parameter[]} */ parameters) =>
      parameters.filter(({ type, arity }) => type === "Tensor" && arity === "required").length;
    signatures.sort((a, b) => tensorCount(b.parameters) - tensorCount(a.parameters));
    for (const [index, { forms, receiver, result, parameters }] of signatures.entries()) {
      const options = `${prefix}${name}$${index}Options`;
      const fields = parameters.map((parameter) => `${parameter.name}?: ${parameter.type};`);
      declared.options.push(`interface ${options} ${as.field ? "" : "extends Out "}{ ${fields.join(" ")} }`);
      for (const form of forms) {
        const given = parameters.filter((parameter) => form === "function" || parameter.name !== receiver);
        const [label, type] = form === "inPlace" ? [`${name}_`, "Tensor"] : [as.label ?? name, result];
        const lines = listsOf(given, options).map((list) => `${comment}${label}(${list}): ${type};`);
        const byName = form === "function" ? declared.functions : declared.methods;
        byName.set(label, [byName.get(label) ?? "", ...lines].join("\n"));
      }
    }
  }
  return declared;
}
