import fc from "fast-check";
import { expect, test } from "vitest";
import type { PlainMember, TensorMember } from "../../../app/protocol/data-file.ts";
import type { DType } from "../../../app/protocol/dtype.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { sortLeaves } from "./columns.ts";
import { buildTree, inNaturalOrder, leafOf, rowsOf, type TreeNode } from "./member-tree.ts";

const placeOf = (name: string) => ({ name, accessor: `[${JSON.stringify(name)}]` });

function tensor(name: string, shape = [2], dtype: DType = "float32"): TensorMember {
  return { ...placeOf(name), view: { storageId: 1, dtype, offset: 0, shape, strides: shape.map(() => 0) } };
}

function plain(name: string, text: string): PlainMember {
  return { ...placeOf(name), text };
}

const treeOf = (...names: string[]) => buildTree(names.map((name) => tensor(name)));

const outline = (tree: TreeNode[], isExpanded = (_: TreeNode) => true, reversed = false) =>
  rowsOf(tree, isExpanded, reversed).map(({ depth, node }) => `${"  ".repeat(depth!)}${node.label}`);

test("names group at their dots in natural order, and a chain of single children is one row", () => {
  const tree = treeOf("net.layers.10.w", "net.layers.2.w", "net.layers.2.b", "head.fc.w", "net.layers.1.w");
  expect(outline(tree)).toEqual(["head.fc.w", "net.layers", "  1.w", "  2", "    b", "    w", "  10.w"]);
  expect(outline(tree, ({ label }) => label !== "2", true)).toEqual([
    "net.layers",
    "  10.w",
    "  2",
    "  1.w",
    "head.fc.w",
  ]);
});

test("a group sums its tensors, and counts its plain values as members", () => {
  const [group] = buildTree([tensor("a.x.w", [3, 4]), tensor("a.x.n", [], "int64"), plain("a.lr", "0.1")]);
  expect(group).toMatchObject({ label: "a", elementCount: 13, bytes: 56 });
  expect(group.members.map(({ name }) => name)).toEqual(["a.lr", "a.x.n", "a.x.w"]);
});

test("whatever the names, each member has one row, whose labels spell its name", () => {
  const name = fc.array(fc.constantFrom("a", "A", "1", "01", ".", "__proto__", "group "), { maxLength: 6 });
  fc.assert(
    fc.property(fc.array(name), (names) => {
      const members = names.map((parts, index) => ({ ...tensor(parts.join("")), accessor: `[${index}]` }));
      const rows = rowsOf(buildTree(members), () => true);
      const labels: string[] = [];
      const spelled = rows.flatMap(({ id, node, depth }) => {
        labels.splice(depth!, Infinity, node.label);
        return node.children ? [] : [[id, labels.join(".")] as const];
      });
      expect(new Map(spelled)).toEqual(new Map(members.map(({ accessor, name }) => [accessor, name])));
      expect(new Set(rows.map(({ id }) => id)).size).toBe(rows.length);
    }),
  );
});

test("names of very many parts, and very many names, are no trouble", () => {
  const long = "a.".repeat(100_000);
  expect(outline(treeOf(`${long}x`, `${long}y`))).toHaveLength(3);
  const members = Array.from({ length: 200_000 }, (_, index) => tensor(`rows.${199_999 - index}`));
  expect(inNaturalOrder(members).at(10)?.name).toBe("rows.10");
});

test("a sort tells int64 values apart, and leaves what is not known last in either direction", () => {
  const leaves = [plain("lr", "1"), tensor("pending"), tensor("a", [10]), tensor("b", [9]), tensor("c")].map(
    (member) => leafOf(member),
  );
  const largest = new Map(
    [
      ["a", 2n ** 60n + 1n],
      ["b", 2n ** 60n],
      ["c", -0.5],
    ].map(([name, value]) => [`["${name}"]`, { max: { value } } as Statistics]),
  );
  const order = (title: string, direction: "ascending" | "descending") =>
    sortLeaves(leaves, { title, direction }, (id) => largest.get(id)).map(({ label }) => label);
  expect(order("Max", "ascending")).toEqual(["c", "b", "a", "lr", "pending"]);
  expect(order("Max", "descending")).toEqual(["a", "b", "c", "lr", "pending"]);
  expect(order("Shape", "ascending")).toEqual(["pending", "c", "b", "a", "lr"]);
});

test("a group's sums leave out attributes", () => {
  const fill = { ...tensor("g.x.__attributes__._FillValue", []), isAttribute: true };
  expect(buildTree([tensor("g.x", [3]), fill])).toMatchObject([{ label: "g", elementCount: 3, bytes: 12 }]);
});
