import type { Program } from "acorn";
import { childrenOf, walk } from "./syntax.ts";

/** What later passes need to know of a program's TypeScript, once that has been erased. */
interface TypeUse {
  /** False does not rule out bare modifiers, such as `private` or the `?` of a parameter. */
  readonly hasTypes: boolean;
  /** The names that types mention. */
  readonly typeNames: ReadonlySet<string>;
  /** The names of enums and namespaces. */
  readonly mergingNames: ReadonlySet<string>;
}

export function findTypes(program: Program): TypeUse {
  const found = { hasTypes: false, typeNames: new Set<string>(), mergingNames: new Set<string>() };
  walk(program, (node) => {
    found.hasTypes ||= node.type.startsWith("TS");
    if (node.type === "TSEnumDeclaration" || node.type === "TSModuleDeclaration") {
      const [name] = childrenOf(node);
      if (name.type === "Identifier") found.mergingNames.add(name.name);
    } else if (node.type === "TSTypeReference" || node.type === "TSExpressionWithTypeArguments") {
      walk(node, (part) => {
        if (part.type === "Identifier") found.typeNames.add(part.name);
      });
    }
  });
  return found;
}
