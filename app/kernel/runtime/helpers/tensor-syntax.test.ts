import { expect, test } from "vitest";
import { evaluate } from "../../testing/cells.ts";

const PRELUDE = "const x = torch.tensor([[1, 2], [3, 4]]), v = torch.tensor([1, 2]), zero = v.sum() - 3;";
const unwrap = (value) => value?.tolist?.() ?? (Array.isArray(value) ? value.map(unwrap) : value);

test.each([
  [
    "[x * v, v * v, x .* v, 2.*v, -v, 1 - v, v ** 2, v % 2, v / 2]",
    [
      [5, 11],
      5,
      [
        [1, 4],
        [3, 8],
      ],
      [2, 4],
      [-1, -2],
      [0, -1],
      [1, 4],
      [1, 0],
      [0.5, 1],
    ],
  ],
  [
    "[(v > 1) | ~(v >= 1), v == 1, v != 1, v == null, v.to('int32') << 1]",
    [[false, true], [true, false], [false, true], false, [2, 4]],
  ],
  [
    "const b = v.to('uint8'); [b + 1, b + 1.0, -1.0 * b, b * 1e3, b + 0xe, b + (1.), 2.*b].map((t) => t.dtype).join()",
    "uint8,float64,float64,float64,uint8,float64,uint8",
  ],
  [
    "[zero === 0, 0 !== zero, zero === zero, v === v.clone(), zero === '0']",
    [true, false, true, false, false],
  ],
  [
    "[zero ? 1 : 2, !zero, zero || 5, (zero && 5) === zero, v ? 1 : 2, !(zero || zero), zero ?? 1]",
    [2, true, 5, true, 1, true, 0],
  ],
  [
    "let n = 0, t = v.sum(); while (t) { t = t - 1; n++; } do n++; while (t); for (; t; ) n++; if (t) n++; t ||= n; t",
    4,
  ],
  [
    "[x[1], x[1, -2], x[-1][0], x[:, ::-1], x[..., 0], v[null], x[1 + 0]]",
    [
      [3, 4],
      3,
      3,
      [
        [2, 1],
        [4, 3],
      ],
      [1, 3],
      [[1, 2]],
      [3, 4],
    ],
  ],
  [
    "const key = 'dtype'; [x[key], x.shape[-1], x.shape[1:], x.shape[0], ['a', 'b'][zero]]",
    ["float64", 2, [2], 2, "a"],
  ],
  ["const o = { x }; [o?.x[1, 0], o.y?.[:, 0].sum(), x?.[:, 0].sum(), o.x?.[1][1]]", [3, undefined, 4, 4]],
  [
    "x[0] = 0; x[1, 1] = 9; x[:, 0] += v; x[1, 1:] -= 1; x",
    [
      [1, 0],
      [5, 8],
    ],
  ],
  ["[v[0]++, ++v[0], x[1, 1]--, v, x[1]]", [1, 3, 4, [3, 2], [3, 3]]],
  ["v[0] &&= 0; v[0] ||= 7; v[1] ??= 9; v", [7, 2]],
  [
    "[v[0], v[1]] = [v[1], v[0]]; ({ row: x[0, :], none: x[1, 0] = 8 } = { row: v }); x",
    [
      [2, 1],
      [8, 4],
    ],
  ],
  [
    "for (x[:, 0] of [5, 6]); x",
    [
      [6, 2],
      [6, 4],
    ],
  ],
  [
    "const row = x[0], o = { get row() { return row; } }, l = Object.freeze([row]); row += 1; o.row *= 2; l[0] -= 1; x[0]",
    [3, 5],
  ],
  [
    "let a = x, n = 1; a *= x; n += v; [a, x, n]",
    [
      [
        [7, 10],
        [15, 22],
      ],
      [
        [1, 2],
        [3, 4],
      ],
      [2, 3],
    ],
  ],
  ["class A { #w = v * 2; f(d = v + 1) { this.#w -= d; return this.#w; } } new A().f()", [0, 1]],
  [
    "function* g() { return v + (yield) * v[1]; } const i = g(); i.next(); [i.next(v).value, (await v) + (await v)]",
    [
      [3, 6],
      [2, 4],
    ],
  ],
])("%s", async (source, expected) => {
  expect(unwrap(await evaluate(PRELUDE + source))).toEqual(expected);
});

test.each([
  ["if (v > 1) {}", /any/],
  ["(v > 1) && 1", /any/],
  ["v[undefined]", /./],
  ["'text'[1:]", /\.slice/],
  ["({})[...] = 1", /Only a tensor or a shape/],
  ["x.shape[0] = 1", TypeError],
])("%s throws", async (source, expected) => {
  await expect(evaluate(PRELUDE + source)).rejects.toThrow(expected);
});
