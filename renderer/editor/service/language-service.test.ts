import { describe, expect, test } from "vitest";
import { open, service } from "./testing/notebook.ts";

const SETUP =
  "/** The batch. */ const x = torch.randn(3, 3), model = torch.load('m.pt'); function scale(by) {}";

function complete(source: string) {
  const { address, offset } = open(SETUP, source);
  const found = service.completions(address, offset)!;
  return { ...found, names: found.items.map(({ name }) => name) };
}

function hover(source: string) {
  const { address, offset } = open(SETUP, source);
  return service.hover(address, offset);
}

describe("completions", () => {
  test.each([
    ["x.‸", "sum"],
    ["(x * x).su‸", "sum"],
    ["torch.sum(x[1:, ::2].‸", "abs_"],
    ["if (x > 0) {\n  x[0].‸\n  const y = 1", "shape"],
    ["torch.‸", "logsumexp"],
    ["torch.linalg.‸", "svd"],
    ["torch.sum(x[1:, ‸", "scale"],
    ["x * sc‸", "scale"],
    ["x[:mo‸]", "model"],
    ["‸", "torch"],
    ['x.to("‸', "float16"],
    ["x.sort().‸", "indices"],
    ["x\n  .‸", "sum"],
    ["x .s‸", "sum"],
    ["const n: num‸", "number"],
    ['import { gzipSync } from "node:zlib"; gz‸', "gzipSync"],
  ])("%s", (source, name) => {
    const { names } = complete(source);
    expect(names).toContain(name);
    expect(names.filter((each) => each.includes("$k_"))).toEqual([]);
  });

  test("options are those not yet given", () => {
    expect(complete("x.sum(1, { ‸").names).toEqual(["keepdim", "dtype", "out"]);
    expect(complete("torch.zeros(2, 3, { dt‸ })").names).toEqual(["dtype", "device", "requiresGrad", "out"]);
  });

  test("a module has its own members and options, and not a function's", () => {
    const { names } = complete("torch.nn.Linear(2, 2).‸");
    expect(["weight", "stateDict", "apply", "bind"].map((name) => names.includes(name))).toEqual([
      true,
      true,
      true,
      false,
    ]);
    expect(complete("new torch.nn.Linear(2, 2, { ‸ })").names).toEqual(["bias", "device", "dtype"]);
  });

  test("there are none in a comment, a number or the start of .*", () => {
    for (const source of ["// x.‸", "1.‸", "x .‸* x", "x .‸", "const y = x[0] .‸"])
      expect(complete(source).names).toEqual([]);
  });

  test("a value is offered no keyword of types, and only Node's common globals", () => {
    const { names } = complete("const y = a‸");
    expect(names).toEqual(
      expect.arrayContaining(["await", "undefined", "Math", "console", "setTimeout", "plot"]),
    );
    for (const name of [
      "any",
      "asserts",
      "keyof",
      "readonly",
      "require",
      "gc",
      "WritableStreamDefaultWriter",
    ])
      expect(names).not.toContain(name);
  });

  test("keys and paths are left to the kernel and the folder", () => {
    expect(complete('model.layers[0]["we‸').object).toEqual(["model", "layers", 0]);
    expect(complete("model.a‸")).toMatchObject({ object: ["model"], dot: 5 });
    expect(complete("(model) => model.‸").object).toBeUndefined();
    expect(complete('torch.load("data/m‸")')).toMatchObject({
      file: { typed: "data/m", isExpected: true },
      range: { start: 12, end: 18 },
    });
  });

  test("a name from another cell has its type and comment", () => {
    const { address, offset } = open(SETUP, "‸");
    const item = service.completions(address, offset)!.items.find(({ name }) => name === "x")!;
    expect(service.describeCompletion(address, offset, item)).toEqual({
      code: "const x: Tensor",
      docs: "The batch.",
    });
  });
});

describe("hovers", () => {
  test.each([
    ["const ‸y = (x * x).sum()", "const y: Tensor"],
    ["const ‸y = 2 * 3", "const y: number"],
    ["const ‸y = 'a' + x", "const y: string"],
    ["const ‸y = x > 0", "const y: Tensor"],
    ["const ‸y = 1 > 0", "const y: boolean"],
    ["const ‸y = model * 2", "const y: any"],
    ["const ‸y = model > 2", "const y: any"],
    ["2 * ‸x", "const x: Tensor"],
    [
      "x.‸sum(0)",
      "Tensor.sum(\n  dim?: number | number[],\n  keepdim?: boolean,\n  dtype?: DType\n): Tensor",
    ],
    ["torch.‸matmul", "torch.matmul(input: Tensor, other: Tensor): Tensor"],
  ])("%s", (source, code) => expect(hover(source)).toMatchObject({ description: { code } }));

  test("the library's have its documentation and examples", () => {
    expect(hover("torch.‸sum").description.docs).toMatch(
      /^The sum over some dimensions[^]*```typescript\ntorch\./,
    );
  });

  test("a product has its factors", () => {
    const value = { kind: "value", path: ["x"] };
    expect(hover("2 * x.t() ‸* x")).toMatchObject({
      start: 10,
      left: { kind: "product", left: { kind: "number" }, right: { kind: "transposed", of: value } },
      right: value,
    });
    expect(hover("x[1:] .*‸ x")).toMatchObject({ operator: ".*", start: 6, end: 8 });
    expect(hover("x[1:] @‸ x")).toMatchObject({ operator: "@", start: 6, end: 7 });
  });
});

test.each([
  ["torch.sum(x[1:, ‸", "input: Tensor"],
  ["torch.sum(x * 2, ‸", "dim?: number | number[]"],
  ["x.sum({ keepdim: ‸ })", "keepdim?: boolean"],
  ["torch.zeros(2, 3, ‸", "...size: number[]"],
  ["torch.zeros(2, 3, { dtype: ‸", "dtype?: DType"],
  ["scale(‸)", "by: any"],
])("the signature at %s", (source, parameter) => {
  const { address, offset } = open(SETUP, source);
  const { signatures, active } = service.signatures(address, offset)!;
  const { label, parameters, activeParameter } = signatures[active];
  expect(label.slice(...parameters[activeParameter])).toBe(parameter);
});

test("a definition is found in another cell", () => {
  const { address, offset } = open("const v = 1", "const w = 2 * 3, v = 2", "3 * ‸v");
  expect(service.definition(address, offset)).toEqual({ cellId: "1", offset: 17 });
});

test("a long chain of cells is checked only as far back as the limit", () => {
  const cells = Array.from({ length: 500 }, (_, at) => `const v${at + 1} = v${at} * 2`);
  const { address } = open("const v0 = torch.ones(2)", ...cells, "v500.anything");
  expect(service.problems(address)).toEqual([]);
});
