import { expect, test } from "vitest";
import { busyTable, table } from "./report.js";

function lines(floor, ...rows) {
  const comparisons = rows.map((times) => ({
    row: { name: "work" },
    runs: Object.fromEntries(
      Object.entries({ numexpr: [], ...times }).map(([name, rounds]) => [
        name,
        rounds.map((seconds) => ({ seconds })),
      ]),
    ),
  }));
  const cells = (line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim());
  return table(comparisons, floor).split("\n").slice(2).map(cells);
}

test("a row gives the median over all rounds and the peers' times over ours, and the last their means", () => {
  const lost = { kindling: [[0.001, 9], [0.002]], pytorch: [[0.003, 0.005]], numpy: [[0.001]] };
  const won = { kindling: [[1]], pytorch: [[8]], numpy: [], numexpr: [[2]] };
  expect(lines(0.7, lost, won).map((cells) => cells.join(";"))).toEqual([
    "work;2.00 ms;4.00 ms;1.00 ms;;0.50x;2.00x;**under 0.7x**",
    "work;1.00 s;8.00 s;;2.00 s;2.00x;8.00x;",
    "Geometric mean;;;;;1.00x;4.00x;",
  ]);
});

test("a row is marked by its section's floor", () => {
  const times = { kindling: [[1]], pytorch: [[0.85]], numpy: [] };
  expect([0.8, 0.9].map((floor) => lines(floor, times)[0].at(-1))).toEqual(["slower", "**under 0.9x**"]);
});

test("a time takes the unit that suits it once rounded", () => {
  const times = { kindling: [[52e-9]], pytorch: [[999.9e-6]], numpy: [[12.34]] };
  expect(lines(0.7, times)[0].slice(1, 4)).toEqual(["52.0 ns", "1.00 ms", "12.3 s"]);
});

test("on a busy machine, a row is marked when default threads take longer than the ceiling allows", () => {
  const comparisons = [1.3, 12].map((time) => ({
    row: { name: "work" },
    runs: { default: [{ seconds: [time] }], one: [{ seconds: [1] }] },
  }));
  expect(busyTable(comparisons, 1.3).replace(/ +/g, " ").split("\n").slice(2)).toEqual([
    "| work | 1.30 s | 1.00 s | 1.30x | |",
    "| work | 12.0 s | 1.00 s | 12.00x | **over 1.3x** |",
  ]);
});
