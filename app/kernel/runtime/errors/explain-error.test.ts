import { expect, test } from "vitest";
import { openNotebook } from "../../testing/notebook.ts";

async function expectMessages(cases) {
  const { run } = openNotebook();
  await run("const x = torch.ones(2, 2), u = torch.ones(2), list = [{}]");
  for (const [source, message] of cases) {
    const expected = typeof message === "string" ? message : expect.stringMatching(message);
    expect.soft((await run(source)).error?.message, source).toEqual(expected);
  }
}

test("a line that continued the one before is named", () =>
  expectMessages([
    [
      "const t = u * 2\n(t + 1).sum()",
      "t is not defined\nLine 2 starts with (, so it continues line 1. End line 1 with a semicolon.",
    ],
    ["1;\nx[:, ::2] = 0 // views\n\n(x .* x).sum(0)", /\nLine 4 starts with \(, so it continues line 2/],
    ["const n = 1\n[1, 2].map(String)", /Line 2 starts with \[/],
    ["function f() {\n  const m = u\n  -m\n}\nf()", /Line 3 starts with -/],
    ["const s = 1\n`text`", /Line 2 starts with `/],
    ["const sum = u\n  - missing\n  .sum()", "missing is not defined"],
    ["String\n(1); missing", "missing is not defined"],
  ]));

test("a complaint quotes the user's text, not the generated code", () =>
  expectMessages([
    ["x[0,0].item()", /^x\[0,0\]\.item is not a function\nx\[0,0\] is not a tensor.*already a plain number/],
    ["u[0].abs()", /^u\[0\]\.abs is not a function\n.*plain number/],
    ["(u * u).item()", /^\(u \* u\)\.item is not a function\n.*plain number/],
    ["const element = u[0]; element.item()", /plain number/],
    ["(x + 1).rleu()", "(x + 1).rleu is not a function"],
    ["x[:, 0]\n  .t()\n  .rleu(String(1))", "x[:, 0].t().rleu is not a function"],
    ["list[0]()", "list[0] is not a function"],
    ["list?.[0].run()", "list?.[0].run is not a function"],
    ["new (list[0])()", "(list[0]) is not a constructor"],
    ["for (const item of x[0, 0]);", "x[0, 0] is not iterable"],
    ["const [first] = x[0, 0]", /^(x\[0, 0\]|number 1) is not iterable/],
    ["[...x[0, 0]]", "x[0, 0] is not iterable"],
    ["list.map(5)", /^(number )?5 is not a function$/],
    ["list.sum()", "list.sum is not a function"],
  ]));

test("Python's habits get the way that they are written here", () =>
  expectMessages([
    ["torch.manual_seed(0)", /write manualSeed\.$/],
    ["x.masked_fill_(x > 0, 0)", /write maskedFill_\.$/],
    ["x.no_such_name()", "x.no_such_name is not a function"],
    ['import torch from "torch"; torch.ones(1)', /torch is a global/],
    ['import torch from "torch"', /torch is a global/],
    ['import * as nn from "torch/nn"; nn', /torch is a global/],
    ["print(x)", "print is not defined\nHere, write console.log(…)."],
    ["x.sum(0, True)", /write true\.$/],
    ["const best = None", /write null\.$/],
    ["rate = x * 2", "rate is not defined\nDeclare a new name with let or const: let rate = …"],
    ["for (step = 0; step < 2; step++);", /let step = …$/],
    ["x.sum(0, keepdim=true)", /\nArguments by name go in a last object: \{ keepdim: true \}$/],
    ["x.sum(dim = [0, 1])", /\{ dim: … \}$/],
    ["if (found = 1);", /let found = …$/],
    ["-x ** 2", /write -\(x \*\* 2\)/],
    ["x.sum() # total", /comment starts with \/\//],
    [
      "torch.nn.Embedding(4, 2)(u)",
      "embedding: expected integer indices, but got float64 [2]; convert them with .long()",
    ],
    ["total += 1", "total is not defined"],
    ["import torch", /torch is a global/],
    ["import torch\nx", /torch is a global/],
    ["from torch import nn", /torch is a global/],
    ["torch.zeros((3,))", /no tuples\. Write \[3\]/],
  ]));

test("using runs, or says which Node it needs", () =>
  expectMessages([
    [
      "{ using file = { [Symbol.dispose]() { throw new Error('disposed') } } }",
      parseInt(process.versions.node) < 24 ? /^"using" needs Node 24.*finally/ : "disposed",
    ],
  ]));
