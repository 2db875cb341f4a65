import { expect, test } from "vitest";
import { table } from "./report.js";

function cells(target, times) {
  const runs = Object.fromEntries(
    Object.entries(times).map(([contender, rounds]) => [contender, rounds.map((seconds) => ({ seconds }))]),
  );
  const line = table([{ row: { name: "work", target }, runs }]).split("\n")[2];
  return line
    .split("|")
    .slice(1, -1)
    .map((cell) => cell.trim());
}

test("a row gives the median over all rounds, and the peers' times over ours", () => {
  const times = { kindling: [[0.001, 9], [0.002]], pytorch: [[0.003, 0.005]], numpy: [[0.001]] };
  expect(cells({ peer: "pytorch", ratio: 1 }, times).join("; ")).toBe(
    "work; 2.00 ms; 4.00 ms; 1.00 ms; 2.00x; 0.50x; 1x PyTorch: met",
  );
  expect(cells({ peer: "numpy", ratio: 0.9 }, times).at(-1)).toBe("0.9x NumPy: **missed**");
});

test("a time takes the unit that suits it once rounded", () => {
  const times = { kindling: [[52e-9]], pytorch: [[999.9e-6]], numpy: [[12.34]] };
  expect(cells({ peer: "numpy", ratio: 1 }, times).slice(1, 4)).toEqual(["52.0 ns", "1.00 ms", "12.3 s"]);
});
