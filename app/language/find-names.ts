import type { Identifier, Program } from "acorn";
import { analyze, type Variable } from "eslint-scope";
import { PREFIX } from "./helpers.ts";

export interface TopLevelName {
  readonly kind: "const" | "let" | "var" | "function" | "class" | "import" | "free";
  /** Where variable declarations name it. */
  readonly declarations: readonly Identifier[];
  readonly references: readonly Identifier[];
}

/** Names that no notebook can declare, and which so need no binding. */
const FIXED_NAMES = new Set(["arguments", "eval", "undefined"]);

function kindOf({ defs: [definition] }: Variable): TopLevelName["kind"] | undefined {
  if (definition.type === "FunctionName") return "function";
  if (definition.type === "ClassName") return "class";
  if (definition.type === "ImportBinding") return "import";
  const kind = definition.type === "Variable" ? definition.parent.kind : undefined;
  // A `using` declaration ends with its cell.
  return kind === "const" || kind === "let" || kind === "var" ? kind : undefined;
}

/** Finds the names that a program declares at its top level, and the ones that it uses without declaring. */
export function findNames(program: Program): Map<string, TopLevelName> {
  const options = { ecmaVersion: 2025, sourceType: "module", ignoreEval: true } as const;
  // Both libraries describe ESTree, each with types of its own.
  const scopes = analyze(program as Parameters<typeof analyze>[0], options).scopes;
  const { variables, through } = scopes.find((scope) => scope.type === "module")!;
  const names = new Map<string, TopLevelName>();
  for (const variable of variables) {
    const kind = kindOf(variable);
    if (!kind) continue;
    const declarations = variable.defs.filter(({ type }) => type === "Variable").map(({ name }) => name);
    const references = variable.references.filter(({ init }) => !init).map(({ identifier }) => identifier);
    names.set(variable.name, {
      kind,
      declarations: declarations as Identifier[],
      references: references as Identifier[],
    });
  }
  const free = new Map<string, Identifier[]>();
  for (const { identifier } of through) {
    if (!free.has(identifier.name)) free.set(identifier.name, []);
    free.get(identifier.name)?.push(identifier as Identifier);
  }
  for (const [name, references] of free) names.set(name, { kind: "free", declarations: [], references });
  return new Map([...names].filter(([name]) => !name.startsWith(PREFIX) && !FIXED_NAMES.has(name)));
}
