// Writes the checker's types as a user should read them, with nothing left to compute.
import ts from "typescript";
import { commentOn, isOwn, isPublic } from "./symbols.js";

/** What stands for a type of the source. An element is nearly always a number, and a list has no known depth. */
const STAND_INS = new Map([
  ["Tensor", "Tensor"],
  ["PublicTensor", "Tensor"],
  ["Module", "Module"],
  ["AnyModule", "AnyModule"],
  ["Output", "Output"],
  ["Element", "number"],
  ["Complex", "number"],
  ["FloatingLiteral", "number"],
  ["Nested", "any"],
  ["TypedArray", "any"],
]);

/** A tensor stands in for each of these, so a result that may be either is a tensor. */
const ELEMENTS = new Set(["number", "bigint", "boolean"]);

export class TypePrinter {
  /** @type {Map<string, string>} The declaration of each named type that has been mentioned. */
  named = new Map();
  /** @type {Map<ts.Type | undefined, string>} The names of types that are declared elsewhere. */
  known = new Map();
  /** @type {Map<ts.Symbol | ts.Type, string>} */
  #names = new Map();
  /** @type {Set<ts.Type>} The types that are being written out. */
  #open = new Set();
  #checker;
  #elementTypes;
  #isPlain;

  /**
   * @param {ts.TypeChecker} checker
   * @param {ts.UnionType} dtype which has lost its name wherever it is part of another union
   * @param {boolean} isPlain for strict TypeScript outside a notebook, where null counts and a tensor is no number
   */
  constructor(checker, dtype, isPlain) {
    this.#isPlain = isPlain;
    this.#checker = checker;
    this.#elementTypes = dtype.types.map((each) => checker.typeToString(each));
    this.named.set("DType", `type DType = ${this.#elementTypes.join(" | ")};`);
  }

  /**
   * @param {ts.Type} type
   * @param {boolean} [isResult] whether users read from it. What may be anything is then theirs to use freely.
   * @returns {string}
   */
  print(type, isResult = false) {
    const checker = this.#checker;
    const { aliasSymbol, flags } = type;
    const symbol = type.getSymbol();
    const standIn =
      this.known.get(type) ??
      [aliasSymbol, symbol].map((each) => isOwn(each) && STAND_INS.get(each?.name ?? "")).find(Boolean);
    if (standIn) return standIn;
    if (flags & (ts.TypeFlags.Unknown | ts.TypeFlags.NonPrimitive) && isResult) return "any";
    if (flags & ts.TypeFlags.Never) return "any";
    if (flags & ts.TypeFlags.TypeParameter) return checker.typeToString(type);
    const fields =
      type.isIntersection() && type.getProperties().find(({ name }) => name.startsWith("__@FIELDS"));
    if (fields) return this.#results(checker.getTypeOfSymbol(fields));
    if (
      aliasSymbol &&
      isOwn(aliasSymbol) &&
      !type.aliasTypeArguments &&
      !isResult &&
      aliasSymbol.name !== "DType"
    ) {
      return this.#name(
        aliasSymbol,
        aliasSymbol.name,
        (name) => `type ${name} = ${this.#expand(type, false)};`,
      );
    }
    // A union can lose the name by which an array in it contains itself.
    if (this.#open.has(type) && checker.isArrayType(type)) return "any";
    this.#open.add(type);
    const text = this.#expand(type, isResult);
    this.#open.delete(type);
    return text;
  }

  /** @type {(type: ts.Type, isResult: boolean) => string} */
  #expand(type, isResult) {
    const checker = this.#checker;
    if (type.isUnion()) return this.#union(type, isResult);
    if (type.isIntersection()) return `{ ${this.members(type, isResult)} }`;
    if (type.flags & (ts.TypeFlags.Conditional | ts.TypeFlags.IndexedAccess)) return "any";
    if (!(type.flags & ts.TypeFlags.Object))
      return checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
    const reference = /** @type {ts.TypeReference} */ (type);
    if (checker.isTupleType(type)) return `[${this.#tupleItems(type, isResult).join(", ")}]`;
    const symbol = type.getSymbol();
    if (!symbol || !(symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface))) {
      return `{ ${this.members(type, isResult)} }`;
    }
    const declared = /** @type {ts.InterfaceType} */ (checker.getDeclaredTypeOfSymbol(symbol));
    const given = (reference.typeArguments ?? [])
      .slice(0, declared.typeParameters?.length ?? 0)
      .map((each) => this.print(each, isResult));
    if (checker.isArrayType(type)) {
      return `${symbol.name === "Array" ? "" : "readonly "}${/[|\s]/.test(given[0]) ? `(${given[0]})` : given[0]}[]`;
    }
    const define = (/** @type {string} */ name) =>
      `interface ${name}${this.#typeParameters(declared.typeParameters)} { ${this.members(declared, false)} }`;
    const name = isOwn(symbol) ? this.#name(symbol, symbol.name, define) : symbol.name;
    // The standard library's defaults only lengthen a name.
    if (!isOwn(symbol))
      while (given.length > 0 && declared.typeParameters?.[given.length - 1].getDefault()) given.pop();
    return given.length > 0 ? `${name}<${given.join(", ")}>` : name;
  }

  /** @type {(type: ts.UnionType, isResult: boolean) => string} */
  #union(type, isResult) {
    if (type.flags & ts.TypeFlags.Boolean) return "boolean";
    // The origin is the union as it was written, with its aliases. Without strict checks, null goes everywhere.
    const written = /** @type {{ origin?: ts.Type }} */ (type).origin;
    const parts = (written?.isUnion() ? written : type).types;
    const texts = new Set(parts.map((part) => this.print(part, isResult)));
    const absences = ["null", "undefined"].filter((text) => texts.delete(text) && this.#isPlain);
    if (texts.delete("false") && texts.delete("true")) texts.add("boolean");
    if (this.#elementTypes.every((text) => texts.has(text))) {
      for (const text of this.#elementTypes) texts.delete(text);
      texts.add("DType");
    }
    if (!isResult || !texts.has("Tensor")) return [...texts, ...absences].join(" | ") || "null";
    // The arguments decide which it is, so it may be used as either.
    const either = [...texts].filter((text) => !ELEMENTS.has(text) || (this.#isPlain && text === "number"));
    return [either.join(" & "), ...absences].join(" | ");
  }

  /** @type {(type: ts.Type, isResult: boolean) => string[]} */
  #tupleItems(type, isResult) {
    const reference = /** @type {ts.TupleTypeReference} */ (type);
    const { elementFlags, labeledElementDeclarations } = reference.target;
    return elementFlags.map((flags, index) => {
      const name = labeledElementDeclarations?.[index]?.name.getText() ?? `item${index}`;
      const text = this.print(this.#checker.getTypeArguments(reference)[index], isResult);
      if (flags & ts.ElementFlags.Variable) return `...${name}: (${text})[]`;
      return `${name}${flags & ts.ElementFlags.Optional ? "?" : ""}: ${text}`;
    });
  }

  /** @type {(fields: ts.Type) => string} Several results: an array with named fields. */
  #results(fields) {
    const names = this.#checker
      .getTypeArguments(/** @type {ts.TypeReference} */ (fields))
      .map((field) => (field.isStringLiteral() ? field.value : ""));
    const title = names.map((name) => name[0].toUpperCase() + name.slice(1)).join("");
    const members = names.map((name) => `${name}: Tensor;`).join(" ");
    const base = this.#isPlain && names.includes("values") ? 'Omit<Tensor[], "values">' : "Array<Tensor>";
    return this.#name(fields, title, (name) => `interface ${name} extends ${base} { ${members} }`);
  }

  /** @type {(key: ts.Symbol | ts.Type, wanted: string, define: (name: string) => string) => string} */
  #name(key, wanted, define) {
    let name = this.#names.get(key);
    if (name !== undefined) return name;
    name = wanted;
    for (let count = 2; this.named.has(name); count++) name = `${wanted}${count}`;
    this.#names.set(key, name);
    this.named.set(name, "");
    this.named.set(name, define(name));
    return name;
  }

  /** @type {(parameters: readonly ts.TypeParameter[] | undefined) => string} */
  #typeParameters(parameters) {
    return parameters?.length ? `<${parameters.map(({ symbol }) => symbol.name).join(", ")}>` : "";
  }

  /** @type {(signature: ts.Signature, given?: string) => string[]} Several, where the parameters are a union of lists. A `given` result replaces its own. */
  signatures(signature, given) {
    const checker = this.#checker;
    let lists = [/** @type {string[]} */ ([])];
    for (const parameter of signature.parameters) {
      const declaration = /** @type {ts.ParameterDeclaration} */ (parameter.valueDeclaration);
      const type = checker.getTypeOfSymbol(parameter);
      const name = parameter.name.startsWith("__") ? "options" : parameter.name;
      const forms = declaration.dotDotDotToken
        ? (type.isUnion() ? type.types : [type]).map((form) =>
            checker.isTupleType(form) ? this.#tupleItems(form, false) : [`...${name}: ${this.print(form)}`],
          )
        : [[`${name}${checker.isOptionalParameter(declaration) ? "?" : ""}: ${this.print(type)}`]];
      lists = lists.flatMap((list) => forms.map((form) => [...list, ...form]));
    }
    const predicate = checker.getTypePredicateOfSignature(signature);
    const givesThis = signature.declaration?.type?.kind === ts.SyntaxKind.ThisType;
    const own =
      predicate?.kind === ts.TypePredicateKind.Identifier
        ? `${predicate.parameterName} is ${this.print(predicate.type)}`
        : this.print(signature.getReturnType(), true);
    const result = given ?? (givesThis ? "this" : own);
    return lists.map(
      (list) => `${this.#typeParameters(signature.typeParameters)}(${list.join(", ")}): ${result};`,
    );
  }

  /**
   * A member of an interface, or with `keywords` a global.
   * @param {ts.Symbol} symbol
   * @param {boolean} isResult
   * @param {{ callable: string, other: string }} [keywords]
   * @returns {string}
   */
  member(symbol, isResult, keywords) {
    const type = this.#checker.getTypeOfSymbol(symbol);
    const declaration = symbol.declarations?.[0];
    const shorthand = declaration && this.#checker.getShorthandAssignmentValueSymbol(declaration);
    const target =
      shorthand && shorthand.flags & ts.SymbolFlags.Alias
        ? this.#checker.getAliasedSymbol(shorthand)
        : symbol;
    const comment = target.declarations?.map(commentOn).find(Boolean) ?? "";
    const name =
      symbol.name.replace(/^__@(\w+)@\d+$/, "[Symbol.$1]") +
      (symbol.flags & ts.SymbolFlags.Optional ? "?" : "");
    const calls = type.getCallSignatures();
    if (calls.length === 0 || type.getProperties().length > 0) {
      return `${comment}${keywords?.other ?? ""}${name}: ${this.print(type, isResult)};`;
    }
    const signatures = calls.flatMap((call) => this.signatures(call));
    return signatures.map((text) => `${comment}${keywords?.callable ?? ""}${name}${text}`).join("\n");
  }

  /** @type {(type: ts.Type, isResult: boolean, skipped?: ReadonlyMap<string, string>) => string} */
  members(type, isResult, skipped) {
    return [
      ...type.getCallSignatures().flatMap((call) => this.signatures(call)),
      ...type.getConstructSignatures().flatMap((call) => this.signatures(call).map((text) => `new ${text}`)),
      this.fields(type, isResult, skipped),
    ].join("\n");
  }

  /** @type {(type: ts.Type, isResult: boolean, skipped?: { has(name: string): boolean }) => string} */
  fields(type, isResult, skipped) {
    return [
      ...this.#checker
        .getIndexInfosOfType(type)
        .map((index) => `[key: ${this.print(index.keyType)}]: ${this.print(index.type, isResult)};`),
      ...type
        .getProperties()
        .filter((each) => isPublic(each) && !skipped?.has(each.name))
        .map((each) => this.member(each, isResult)),
    ].join("\n");
  }
}
