// Signatures and documentation as people read them.
import type TS from "typescript";
import type { Description } from "./answers.ts";
import { isInLibrary, optionsIn } from "./nodes.ts";
import type { CheckedCell } from "./project.ts";
import { ts } from "./typescript.ts";

const MAX_CODE_LENGTH = 1200;

/** Takes out what only the checker needs: the types of options, and that a tensor is a number too. */
export function readable(text: string): string {
  return text
    .replace(/ \| [\w$]+\$\d+Options|[\w$]+\$\d+Options \| /g, "")
    .replace(/[\w$]+\$\d+Options/g, "Options")
    .replace(/TensorMembers & number|number & TensorMembers|TensorMembers/g, "Tensor")
    .replace(/Tensor & (?=\w+\[\])/g, "Tensor | ")
    .replace(/\bnumber \| Tensor\b|\bStorage \| (?=readonly number)/g, (found) =>
      found.startsWith("n") ? "number" : "",
    )
    .replace(/(?<=: |to be )Operand\b/g, "Tensor | number")
    .replace(/\breadonly (?=[\w(]\S*\[\])/g, "")
    .replace(/\$k_(?:hole)?/g, "");
}

export function docsOf({ checker }: CheckedCell, item: TS.Symbol | TS.Signature): string {
  // A link leads into the manual's folder, which the window cannot show.
  const text = ts
    .displayPartsToString(item.getDocumentationComment(checker))
    .replace(/\[([^\]]+)\]\(\.[^)]*\)/g, "$1");
  const examples = item.getJsDocTags().filter(({ name }) => name === "example");
  const code = [...new Set(examples.map((tag) => ts.displayPartsToString(tag.text)))].join("\n");
  return code ? `${text}\n\n\`\`\`typescript\n${code}\n\`\`\`` : text;
}

/** Leaves out the overloads that exist so that required parameters can be given by name. */
export function shownSignatures(signatures: readonly TS.Signature[]): TS.Signature[] {
  return signatures.filter(
    ({ declaration, parameters }) => !isInLibrary(declaration) || parameters.at(-1)?.name !== "named",
  );
}

export function parameterTexts({ checker }: CheckedCell, { parameters }: TS.Signature): string[] {
  return parameters.flatMap((parameter) => {
    const declaration = parameter.valueDeclaration as TS.ParameterDeclaration | undefined;
    const fields =
      declaration?.dotDotDotToken &&
      optionsIn(checker.getTypeOfSymbol(parameter).getNumberIndexType() ?? checker.getAnyType())?.symbol
        .members;
    if (fields) {
      // What follows a list of any length is declared only among the options.
      const texts = [...fields.values()].map(({ valueDeclaration }) =>
        readable(valueDeclaration!.getText().slice(0, -1)),
      );
      const [list, ...rest] = texts.slice(texts.findIndex((text) => text.startsWith(`${parameter.name}?`)));
      return [`...${list.replace("?", "").replace("number | number[]", "number[]")}`, ...rest];
    }
    if (isInLibrary(declaration)) {
      const text = readable(declaration!.getText()).replace(/\s*\/\*\*[^]*?\*\/\s*|\s+/g, " ");
      return text === "options?: Options" ? [] : [text];
    }
    const [before, after] = [
      declaration?.dotDotDotToken ? "..." : "",
      declaration && checker.isOptionalParameter(declaration) ? "?" : "",
    ];
    const name = declaration?.name.getText() ?? parameter.name;
    return [
      readable(`${before}${name}${after}: ${checker.typeToString(checker.getTypeOfSymbol(parameter))}`),
    ];
  });
}

export function resultText({ checker }: CheckedCell, signature: TS.Signature): string {
  const type = signature.getReturnType();
  const isSeveral =
    isInLibrary(type.symbol?.declarations?.[0]) && type.getBaseTypes()?.[0]?.symbol.name === "Array";
  if (!isSeveral) return readable(checker.typeToString(type));
  return `[${[...type.symbol.members!.keys()].map((name) => `${name as string}: Tensor`).join(", ")}]`;
}

const OWNERS = new Map([
  ["Torch", "torch."],
  ["Linalg", "torch.linalg."],
  ["TensorMembers", "Tensor."],
]);

export function describe(cell: CheckedCell, symbol: TS.Symbol, type: TS.Type): Description {
  const declaration = symbol.declarations?.find(isInLibrary) ?? symbol.declarations?.[0];
  const owner =
    declaration && ts.isInterfaceDeclaration(declaration.parent) && OWNERS.get(declaration.parent.name.text);
  const name = `${owner || ""}${symbol.name}`;
  const all = shownSignatures(
    [type.getCallSignatures(), type.getConstructSignatures()].find(({ length }) => length > 0) ?? [],
  );
  const signatures = owner ? all.filter((signature) => isInLibrary(signature.declaration)) : all;
  const lines = signatures.map((signature) => {
    const [parameters, result] = [parameterTexts(cell, signature), resultText(cell, signature)];
    const line = `${name}(${parameters.join(", ")}): ${result}`;
    return line.length <= 72 || parameters.length < 2
      ? line
      : `${name}(\n  ${parameters.join(",\n  ")}\n): ${result}`;
  });
  const flags =
    declaration && ts.isVariableDeclaration(declaration) ? ts.getCombinedNodeFlags(declaration) : 0;
  const keyword = flags & ts.NodeFlags.Const ? "const " : flags & ts.NodeFlags.Let ? "let " : "";
  const code = lines.join("\n") || readable(`${keyword}${name}: ${cell.checker.typeToString(type)}`);
  const docs = (signatures[0] && docsOf(cell, signatures[0])) || docsOf(cell, symbol);
  return { code: code.length > MAX_CODE_LENGTH ? `${code.slice(0, MAX_CODE_LENGTH)}…` : code, docs };
}
