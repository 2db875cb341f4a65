import type { AssignmentExpression, UpdateExpression } from "acorn";
import { mayBeTensor } from "./classify.ts";
import { type Code, glue } from "./code.ts";
import { helper } from "./helpers.ts";
import { truthOf } from "./lower-conditions.ts";
import { holdIndex, lowerTarget, mayIndexTensor } from "./lower-indexing.ts";
import { anyIsObject, notationArgument } from "./lower-operators.ts";
import type { Lowering } from "./lowering.ts";
import { markOperands } from "./mark-temporaries.ts";
import { type SyntaxNode, unwrap } from "./syntax.ts";

/** A target that can be read and then written without evaluating any part of it twice. */
interface HeldPlace {
  readonly setup: Code;
  readonly place: Code;
}

function holdPlace(target: SyntaxNode, lowering: Lowering, member: "value" | "operand"): HeldPlace {
  const node = unwrap(target);
  if (node.type !== "MemberExpression") return { setup: [], place: lowering.lower(node) };
  const at = glue(lowering.tokenAfter(node.object));
  if (mayIndexTensor(node)) {
    const { redirect, object, key } = holdIndex(lowering.lowerUnnamed(node.object), node, lowering, member);
    return { setup: at`${redirect}, `, place: at`${object}[${key}]` };
  }
  const object =
    node.object.type === "Super"
      ? { setup: [], name: "super" }
      : lowering.holdCode(lowering.lowerUnnamed(node.object), node.start);
  if (!node.computed)
    return { setup: object.setup, place: at`${object.name}.${lowering.copy(node.property)}` };
  const key = lowering.hold(node.property);
  return { setup: [object.setup, key.setup], place: at`${object.name}[${key.name}]` };
}

export function lowerAssignment(node: AssignmentExpression, lowering: Lowering): Code | undefined {
  const operator = node.operator.slice(0, -1);
  if (["", "??", ">>>"].includes(operator)) {
    return lowering.rewriteChildren(node, (child) => child === node.left && lowerTarget);
  }
  const at = glue(lowering.tokenAfter(node.left));
  const isLogical = operator === "&&" || operator === "||";
  const { setup, place } = holdPlace(node.left, lowering, isLogical ? "value" : "operand");
  const current = lowering.holdCode(place, node.start);
  if (isLogical) {
    const assign = at`${place} = ${lowering.lower(node.right)}`;
    const [ifTrue, ifFalse] = operator === "&&" ? [assign, current.name] : [current.name, assign];
    return at`(${setup}${current.setup}${truthOf(current.name)} ? ${ifTrue} : ${ifFalse})`;
  }
  markOperands([node.right], lowering);
  const right = lowering.hold(node.right);
  const result = lowering.temporary();
  const test = anyIsObject([current.name, mayBeTensor(node.right) && right.name]);
  const notation = notationArgument(operator, node.left, node.right);
  const call = `${helper("compound")}["${operator}"](${current.name}, ${right.name}${notation})`;
  // A tensor that was updated in place is not assigned, so that a constant or a getter can hold it.
  const general = at`${helper("isSameTensor")}(${current.name}, ${result} = ${call}) ? ${result} : ${place} = ${result}`;
  const plain = at`${place} = ${current.name} ${operator} ${right.name}`;
  return at`(${setup}${current.setup}${right.setup}${test} ? (${general}) : ${plain})`;
}

/** Lowers `++` and `--`. */
export function lowerUpdate(node: UpdateExpression, lowering: Lowering): Code | undefined {
  const target = unwrap(node.argument);
  if (target.type !== "MemberExpression" || !mayIndexTensor(target)) return lowering.rewriteChildren(node);
  const { redirect, object, key } = holdIndex(lowering.lowerUnnamed(target.object), target, lowering);
  const general = `${helper("step")}(${object}, "${node.operator[0]}", ${node.prefix})`;
  const plain = node.prefix ? `${node.operator}${object}[${key}]` : `${object}[${key}]${node.operator}`;
  return glue(lowering.tokenAfter(target.object))`(${redirect} ? ${general} : ${plain})`;
}
