import type { Class } from "acorn";
import { type Code, glue } from "./code.ts";
import { helper, PREFIX } from "./helpers.ts";
import type { Lowering, Rule } from "./lowering.ts";
import type { SyntaxNode } from "./syntax.ts";

/** The report is a private field too, so nothing can see it, and it is made at once, which keeps the fields' order. */
const reportPrivateField: Rule = (member, lowering) => {
  if (member.type !== "PropertyDefinition" || member.static || member.key.type !== "PrivateIdentifier")
    return lowering.rewrite(member);
  const { name } = member.key;
  const report = `#${PREFIX}${name} = ${helper("notePrivateField")}(this, ${JSON.stringify(name)}, () => this.#${name});`;
  return glue(member.end)`${lowering.lower(member)} ${report}`;
};

/** Any class that extends another may be a module, whose parts may be in private fields. */
export function lowerClass(node: Class & SyntaxNode, lowering: Lowering): Code | undefined {
  const lowerMembers: Rule = (body) => lowering.rewriteChildren(body, () => reportPrivateField);
  return lowering.rewriteChildren(
    node,
    (child) => child === node.body && Boolean(node.superClass) && lowerMembers,
  );
}
