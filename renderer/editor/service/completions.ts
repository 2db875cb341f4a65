import type TS from "typescript";
import { isGlue } from "../../../app/language/typed/glue.ts";
import type { Completion, Completions, Description } from "./answers.ts";
import { describe } from "./describe.ts";
import { isInLibrary, isTensor, nodeAt, optionsIn, pathOf } from "./nodes.ts";
import type { CheckedCell } from "./project.ts";
import { ts } from "./typescript.ts";

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const VALUE_KEYWORDS =
  words(`as async await break case catch class const continue default delete do else export
  extends false finally for function if import in instanceof let new null of return static super switch this throw
  true try typeof var void while yield`);

/** Node declares about a hundred more, some of which a cell does not have, such as `require`. */
const NODE_GLOBALS = words(`AbortController Blob Buffer TextDecoder TextEncoder URL URLSearchParams atob btoa
  clearInterval clearTimeout console crypto fetch performance process queueMicrotask setImmediate setInterval
  setTimeout structuredClone`);

/** Of the keywords and globals that TypeScript offers, those that a notebook has a use for. */
function isWorthListing({ name, kind, symbol }: TS.CompletionEntry, isInType: boolean): boolean {
  if (kind === ts.ScriptElementKind.keyword) return isInType || VALUE_KEYWORDS.has(name);
  const isNodes =
    symbol?.declarations?.length &&
    symbol.declarations.every((each) => each.getSourceFile().fileName.startsWith("/node_modules/"));
  return !isNodes || NODE_GLOBALS.has(name);
}

/** The rank that TypeScript gives a cell's own names. */
const LOCAL = "11";

const fromSymbol = ({ name, flags }: TS.Symbol): Completion => ({
  name,
  kind: flags & ts.SymbolFlags.Method ? "method" : "property",
  rank: LOCAL,
});

export function tensorMembers({ tensorType }: CheckedCell): Completion[] {
  const own = tensorType
    .getProperties()
    .filter(
      ({ name, declarations }) => declarations?.some(isInLibrary) && !isGlue(name) && !name.startsWith("__@"),
    );
  return own.map((symbol) => ({ ...fromSymbol(symbol), owner: "Tensor" }));
}

function fromService(cell: CheckedCell, position: number): TS.CompletionInfo | undefined {
  return cell.service.getCompletionsAtPosition(cell.fileName, position, { includeSymbol: true });
}

function itemsOf(entries: readonly TS.CompletionEntry[] = []): Completion[] {
  return entries
    .filter(({ name, kind }) => !isGlue(name) && kind !== ts.ScriptElementKind.warning)
    .map(({ name, kind, sortText }) => ({ name, kind, rank: sortText }));
}

/** The names that an operation takes, when the caret is where a key of its options goes. */
function optionNames(cell: CheckedCell, node: TS.Node): Completion[] | undefined {
  const isKey = ts.isIdentifier(node) && ts.isObjectLiteralElement(node.parent) && node.parent.name === node;
  const object = isKey ? node.parent.parent : node;
  if (!ts.isObjectLiteralExpression(object) || !ts.isCallOrNewExpression(object.parent)) return undefined;
  const { checker } = cell;
  const given = new Set(
    object.properties.filter(({ name }) => name !== node).map(({ name }) => name?.getText()),
  );
  const place = object.parent.arguments!.indexOf(object);
  const kind = ts.isNewExpression(object.parent) ? ts.SignatureKind.Construct : ts.SignatureKind.Call;
  const symbols = checker
    .getSignaturesOfType(checker.getTypeAtLocation(object.parent.expression), kind)
    .flatMap((signature) => {
      const type = signature.parameters.length > 0 && signature.getTypeParameterAtPosition(place);
      const fields = (type && optionsIn(type)?.getProperties()) || [];
      const isMethod =
        (signature.declaration?.parent as TS.InterfaceDeclaration | undefined)?.name?.text ===
        "TensorMembers";
      const open = new Set(signature.parameters.slice(place).map(({ name }) => name));
      const isSpread = signature.declaration && ts.hasRestParameter(signature.declaration);
      return fields.filter(
        ({ name }, index) => name === "out" || open.has(name) || (isSpread && index > (isMethod ? 1 : 0)),
      );
    });
  const items = new Map(
    symbols.filter(({ name }) => !given.has(name)).map((symbol) => [symbol.name, fromSymbol(symbol)]),
  );
  return symbols.length > 0 ? [...items.values()] : undefined;
}

function inString(
  cell: CheckedCell,
  literal: TS.StringLiteralLike,
  offset: number,
  position: number,
): Completions {
  const typed = cell.file.text.slice(literal.getStart() + 1, position);
  const rest = /^[^"'`\r\n]*(?=["'`])/.exec(cell.typed.source.slice(offset))?.[0] ?? "";
  const range = {
    start: offset - typed.length,
    end: offset + Math.min(rest.length, literal.end - 1 - position),
  };
  const items = itemsOf(fromService(cell, position)?.entries);
  const found = { items, range, quote: literal.getText()[0] };
  const { parent } = literal;
  if (ts.isElementAccessExpression(parent)) return { ...found, object: pathOf(cell, parent.expression) };
  const declaration = ts.isBindingElement(parent) && parent.parent.parent;
  if (declaration && ts.isVariableDeclaration(declaration) && declaration.initializer) {
    return { ...found, object: pathOf(cell, declaration.initializer) };
  }
  if (ts.isImportDeclaration(parent))
    return typed.startsWith(".") ? { ...found, file: { typed, isExpected: true } } : found;
  const signature = ts.isCallExpression(parent) && cell.checker.getResolvedSignature(parent);
  const isExpected = signature
    ? /^(path|file)/.test(signature.parameters[parent.arguments.indexOf(literal)]?.name ?? "")
    : false;
  return items.length > 0 && !isExpected ? found : { ...found, file: { typed, isExpected } };
}

export function completionsAt(cell: CheckedCell, offset: number): Completions {
  const { source, mapped } = cell.typed;
  const position = mapped.targetOf(offset, "before");
  const node = nodeAt(cell.file, position - 1);
  if (ts.isStringLiteralLike(node) && position < node.end) return inString(cell, node, offset, position);

  const start =
    offset - /[\p{ID_Continue}$]*$/u.exec(source.slice(Math.max(0, offset - 200), offset))![0].length;
  const range = { start, end: offset };
  // After a space, a dot is the start of `.*`, unless it leads a line of a chain.
  if (/\S[ \t]+\.$/.test(source.slice(Math.max(0, offset - 200), offset))) return { items: [], range };
  const options = optionNames(cell, node);
  if (options) return { items: options, range };
  const access = source[start - 1] === "." && nodeAt(cell.file, mapped.targetOf(start, "before") - 1);
  if (access && ts.isPropertyAccessExpression(access)) {
    const path = pathOf(cell, access.expression);
    const type = cell.checker.getTypeAtLocation(access.expression);
    if (isTensor(cell, type)) return { items: tensorMembers(cell), range };
    // A module can be called, but has none of a function's members.
    const own = new Set(type.getProperties().map(({ name }) => name));
    const entries = fromService(cell, position)?.entries.filter(
      ({ name }) => !own.has("namedParameters") || own.has(name) || name.startsWith("#"),
    );
    return { items: itemsOf(entries), range, dot: start - 1, object: path };
  }
  // A lone dot is part of a number, of `...` or of `.*`.
  if (access && !source.startsWith("...", start - 3)) return { items: [], range };
  const info = fromService(cell, position);
  const isType = ts.findAncestor(node, ts.isTypeNode) !== undefined;
  const items = itemsOf(
    info?.entries.filter((entry) => info.isMemberCompletion || isWorthListing(entry, isType)),
  );
  if (!items.some(({ name }) => name === "torch") || info?.isMemberCompletion) return { items, range };
  const others = new Set(cell.notebook.names.filter((name) => !cell.typed.declared.has(name)));
  const own = items
    .filter(({ name }) => !others.has(name))
    .map((item) => (item.name === "torch" ? { ...item, rank: LOCAL } : item));
  return {
    items: [...Array.from(others, (name) => ({ name, kind: "variable", rank: LOCAL })), ...own],
    range,
  };
}

export function describeCompletion(
  cell: CheckedCell,
  offset: number,
  { name, owner }: Completion,
): Description | undefined {
  const position = cell.typed.mapped.targetOf(offset, "before");
  const found = owner
    ? cell.tensorType.getProperty(name)
    : cell.service.getCompletionEntrySymbol(cell.fileName, position, name, undefined);
  return found && describeSymbol(cell, found);
}

export function describeSymbol(cell: CheckedCell, found: TS.Symbol): Description {
  const symbol = found.flags & ts.SymbolFlags.Alias ? cell.checker.getAliasedSymbol(found) : found;
  return describe(cell, symbol, cell.checker.getTypeOfSymbol(symbol));
}
