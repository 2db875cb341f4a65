import { expect, test } from "vitest";
import { parse } from "./parse.ts";

/** An expression with its structure spelled out. */
function outline(source) {
  const show = (node) => {
    if (!node) return "";
    if (node.type === "BinaryExpression") return `(${show(node.left)} ${node.operator} ${show(node.right)})`;
    if (node.type === "MemberExpression") return `${show(node.object)}<${show(node.property)}>`;
    if (node.type === "ChainExpression") return `chain ${show(node.expression)}`;
    if (node.type === "IndexList") return node.indices.map(show).join(" and ");
    if (node.type === "Slice") return [node.lower, node.upper, node.step].map(show).join("|");
    return source.slice(node.start, node.end);
  };
  return show(parse(source).body[0].expression);
}

test.each([
  ["x[1:3]", "x<1|3|>"],
  ["x[:, ::2, ...]", "x<|| and ||2 and ...>"],
  ["x[::-1]", "x<||-1>"],
  ["x[a ? b : c]", "x<a ? b : c>"],
  ["x[a ? b : c : d]", "x<a ? b : c|d|>"],
  ["x[(a):(b):c]", "x<(a)|(b)|c>"],
  ["x[f(a):g(b)]", "x<f(a)|g(b)|>"],
  ["x[(i + 1):]", "x<(i + 1)||>"],
  ["x[n as number:n!]", "x<n as number|n!|>"],
  ["x[(i, j)]", "x<(i, j)>"],
  ["x?. /* gap */ [1:]", "chain x<1||>"],
  ["a + b .* c * d", "(a + ((b .* c) * d))"],
  ["a.*b ** 2", "(a .* (b ** 2))"],
  ["a + b @ c * d", "(a + ((b @ c) * d))"],
  ["a@b ** 2", "(a @ (b ** 2))"],
  ["a\n  @ b\n  @c", "((a @ b) @ c)"],
  ["2.*a", "(2 .* a)"],
  ["1_0.*a", "(1_0 .* a)"],
  ["2.5.*a", "(2.5 .* a)"],
  ["2.**a", "(2. ** a)"],
  ["2. * a", "(2. * a)"],
  ["`${a}@b`", "`${a}@b`"],
])("parses %s", (source, expected) => {
  expect(outline(source)).toBe(expected);
});

test.each([
  ["a @= b", /a = a @ b/, 2],
  ["y = -x ** 2", /-\(x \*\* 2\)/, 7],
  ["y = -f(x) ** 2", /-\(x \*\* 2\)/, 10],
  ["# the mean\nx.mean()", /comment starts with \/\//, 0],
  ["let a = 1 #one", /comment starts with \/\//, 10],
  ["f(a, # why\n b)", /comment starts with \/\//, 5],
  ["if (a and b) {}", /Write &&/, 6],
  ["a .*= b", /mul_/, 2],
  ["x[]", /Unexpected token/, 2],
  ["x[1:2:3:4]", /Unexpected token/, 7],
  ["x[...rest]", /Unexpected token/, 5],
])("refuses %s at the place", (source, message, offset) => {
  expect(() => parse(source)).toThrow(
    expect.objectContaining({ message: expect.stringMatching(message), offset }),
  );
});
