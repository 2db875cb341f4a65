import { expect, test } from "vitest";
import { pixelOfColour } from "../drawing/colour-maps.ts";
import { openNotebook } from "../kernel/testing/notebook.ts";
import { torch } from "../library/torch.ts";
import { DTYPES, isComplex } from "../protocol/dtype.ts";
import { hist, imshow, plot, scatter } from "./plots.ts";
import { sampleChart } from "./sampling/sample-chart.ts";
import { figureOf, seriesIn } from "./testing/screen.ts";

const t = torch.tensor;
const seriesOf = (handle) => seriesIn(figureOf(handle));
const table = () =>
  Object.assign(
    t([
      [1, 2],
      [3, 4],
    ]),
    { columns: ["a", "b"] },
  );

test.each([
  [() => plot([1, t(2), 3n, true]), [["", null, [1, 2, 3, 1]]]],
  [() => plot([]), [["", null, []]]],
  [() => plot(new Int16Array([5, 6]), t([1, 2]), { labels: ["y"] }), [["y", [5, 6], [1, 2]]]],
  [
    () => plot([t([1, 2]), [3, 4]]),
    [
      ["", null, [1, 3]],
      ["", null, [2, 4]],
    ],
  ],
  [
    () => plot(table()),
    [
      ["a", null, [1, 3]],
      ["b", null, [2, 4]],
    ],
  ],
  [
    () => plot({ train: [1, 2], labels: t([3]) }),
    [
      ["train", null, [1, 2]],
      ["labels", null, [3]],
    ],
  ],
  [() => plot(t([[7], [8]]), { test: [1, 2] }), [["test", [7, 8], [1, 2]]]],
  [() => plot({ ylim: [0, 1] }), []],
  [() => scatter(table()), [["", [1, 3], [2, 4]]]],
  [
    () => scatter([1, 2, 3], [4, 5, 6], { c: [7, 0, 7] }),
    [
      ["0", [2], [5]],
      ["7", [1, 3], [4, 6]],
    ],
  ],
  [() => hist([0, 1, 2, 2, 4, 9], { bins: 2, range: [0, 4] }), [["", [0, 2, 4], [2, 3, 0]]]],
  [
    () =>
      hist(
        torch.LongTensor([
          [1, 3],
          [3, 3],
        ]),
      ),
    [["", [0.5, 1.5, 2.5, 3.5], [1, 0, 3, 0]]],
  ],
  [
    () => hist({ a: [0, 0], b: [4] }, { bins: 2, density: true }),
    [
      ["a", [0, 2, 4], [0.5, 0, 0]],
      ["b", [0, 2, 4], [0, 0.5, 0]],
    ],
  ],
  [() => hist([-1, 1, 20, 100], { bins: 2, xscale: "log" }), [["", [1, 10, 100], [1, 2, 0]]]],
  [() => hist([3, 3], { bins: 1 }), [["", [2.5, 3.5], [2, 0]]]],
  [() => hist([-1e308, 1e308], { bins: 2 }), [["", [-1e308, 0, 1e308], [1, 1, 0]]]],
])("%s", async (call, series) => {
  expect(await seriesOf(call())).toEqual(series);
});

test("takes every real type, and keeps the values as they were at the call", async () => {
  for (const dtype of DTYPES.filter((each) => !isComplex(each))) {
    const y = t([1, 0]).to(dtype);
    const [line, bars] = [plot(y, y), hist(y, { bins: 2 })];
    y.fill_(0);
    expect(await seriesOf(line), dtype).toEqual([["", [1, 0], [1, 0]]]);
    expect(await seriesOf(bars), dtype).toEqual([["", [0, 0.5, 1], [1, 1, 0]]]);
  }
  expect(figureOf(hist([NaN, Infinity, NaN])).skipped).toEqual({ nan: 2, infinite: 1, nonPositive: 0 });
});

test.each([
  [
    [5, 7],
    [5, 7],
  ],
  [
    [5, 7, 3],
    [5, 7, 3],
  ],
  [
    [4, 5, 7],
    [5, 7, 4],
  ],
  [
    [1, 1, 5, 7],
    [5, 7],
  ],
  [
    [3, 5, 3],
    [3, 5, 3],
  ],
])("imshow takes %j as %j", (given, shown) => {
  expect(figureOf(imshow(torch.zeros(given))).view.shape).toEqual(shown);
});

test.each([
  [() => plot([1], { titel: "a" }), 'plot: unknown option "titel". The options are title, xlabel'],
  [() => plot([1], "r--"), "plot: expected options such as"],
  [() => plot([1, 2], { a: [1] }), 'x has 2 values, but "a" has 1'],
  [() => plot([1, "2"]), "expected y[1] to be a real number"],
  [() => plot(undefined), "expected y to be a tensor or an array, but got undefined"],
  [() => plot([1, 2], undefined, {}), "expected y to be a tensor or an array"],
  [() => plot([[1], [2, 3]]), "rows of y to have one shape"],
  [() => plot(torch.zeros(2, 500)), /500 series are over the limit of 100.*transpose/],
  [() => plot(torch.zeros(2, 2, 2)), "a vector or a matrix"],
  [() => plot(torch.zeros(1).expand(1e10)), "over the limit of 268,435,456"],
  [() => plot(t([1]).to("complex64")), "to be real"],
  [() => plot([1], { labels: ["a", "b"] }), "a label for each of 1 series"],
  [() => plot([1], { ylim: [1, 0] }), "low below high"],
  [() => plot([1], { ylim: [0, 1], yscale: "log" }), "above zero"],
  [() => plot([1]).push([1, 2]), "push: expected a value for each of 1 series"],
  [() => scatter([1], [1], { c: [0.5] }).push(1, 2), "no value of c"],
  [() => scatter([1], [1], { cmap: "magma" }), "need c"],
  [() => scatter([1], [1], { c: [0.5] }).scatter([1], [1], { c: [0.5] }), "one colour bar"],
  [() => plot([1], { color: "redd" }), "expected color to be a CSS colour"],
  [() => plot([1], { yscale: "log" }).plot([1], { ylim: [0, 1] }), "above zero"],
  [() => plot(torch.zeros(2, 60)).plot(torch.zeros(2, 60)), "120 series are over the limit"],
  [() => hist([1], { bins: 0 }), "hist: expected bins to be a whole number from 1"],
  [() => imshow(torch.zeros(5, 5, 5)), "1, 3 or 4 channels"],
  [() => imshow([[1]], { cmap: "constructor" }), "one of viridis"],
  [() => imshow([[1]], { vmin: 1 }).update([[1]], { vmax: 0 }), "update: expected vmin to be below vmax"],
])("refuses %s", (call, message) => {
  expect(call).toThrow(message);
});

test("grows in one storage, leaves earlier views as they were, and is unchanged by a bad push", async () => {
  const p = plot({ loss: t([9]) }, { title: "Run" });
  p.push({ loss: t(8) });
  const early = figureOf(p);
  expect(() => p.push({ loss: 1, bad: "1" })).toThrow("expected bad to be a real number");
  for (let step = 2; step < 5000; step++) p.push({ loss: step, test: step % 2000 ? undefined : -step });
  p.push(9000, [1, 2]);
  p.push({ test: 3 });
  const [[, x, y], second] = await seriesOf(p);
  expect(x).toEqual([...Array(5000).keys(), 9000]);
  expect(y).toEqual([9, 8, ...x.slice(2, -1), 1]);
  expect(second).toEqual(["test", [2000, 4000, 9000, 9001], [-2000, -4000, 2, 3]]);
  expect(await seriesIn(early)).toEqual([["loss", [0, 1], [9, 8]]]);
  expect(figureOf(p).series[0].y.storageId).toBe(early.series[0].y.storageId);

  p.update([4], { xlabel: "step" });
  expect(figureOf(p)).toMatchObject({ title: "Run", xlabel: "step" });
  expect(await seriesOf(p)).toEqual([["", null, [4]]]);
});

test("shows at the call and only once, and grows while its cell is still running", async () => {
  const { run, start, kernel } = openNotebook();
  const { outputs } = await run(`plot([1]); console.log("between"); hist([1], { bins: 3 })`);
  expect(outputs.map(({ text }) => text)).toEqual(["Line plot: 1 point", "between\n", "Histogram: 3 bins"]);
  const loop = start(
    `const p = plot(); for (let step = 0; ; step++) if (step < 3000) p.push({ step }); else torch.ones(1);`,
  );
  await loop.printed("step (3,000 points)");
  kernel.stop();
  expect((await loop.done).outcome).toBe("stopped");
});

test("a c that is not a few whole numbers goes through a colour map", async () => {
  const sampled = (c, options = {}) => {
    const x = torch.arange(c.length);
    return sampleChart(figureOf(scatter(x, x, { c, ...options })), 500, 500);
  };
  const { series, ramp } = await sampled([0.5, 2, NaN]);
  expect(ramp.range).toEqual({ low: 0.5, high: 2 });
  expect([...series[0].shades.values]).toEqual([0.5, 2, NaN]);
  expect([...series[0].shades.pixels]).toEqual(["#440154", "#fde725", "#ff1fd6"].map(pixelOfColour));
  expect((await sampled([...Array(101).keys()])).ramp.range).toEqual({ low: 0, high: 100 });
  const piled = figureOf(scatter([1, 1, 1], [2, 2, 2], { c: [-3, 0, 6], cmap: "gray", vmin: 0, vmax: 1 }));
  expect([...(await sampleChart(piled, 9, 9)).series[0].shades.pixels]).toEqual([pixelOfColour("white")]);
  const grey = await sampled([0, 5], { cmap: "gray", vmax: 1 });
  expect([...grey.series[0].shades.pixels]).toEqual(["black", "white"].map(pixelOfColour));
});

test("a line goes over dots, with a handle and a colour of its own", async () => {
  const dots = scatter([1, 2], [3, 4], { title: "Fit" });
  const line = dots.plot([0, 9], [0, 1], { color: "red", labels: ["fit"] });
  line.update([0, 5], [2, 7]);
  dots.push(3, 5);
  expect(await seriesOf(dots)).toEqual([
    ["", [1, 2, 3], [3, 4, 5]],
    ["fit", [0, 5], [2, 7]],
  ]);
  const figure = figureOf(line);
  expect(figure).toMatchObject({
    kind: "scatter",
    title: "Fit",
    series: [{}, { kind: "line", colour: "#ff0000" }],
  });
  const { series } = await sampleChart(figure, 100, 100);
  expect(series.map(({ counts }) => counts !== undefined)).toEqual([true, false]);
  const bars = figureOf(hist({ a: [1], b: [2], c: [3] }, { color: ["teal", "#abc"] }));
  expect(bars.series.map(({ colour }) => colour)).toEqual(["#008080", "#aabbcc", undefined]);

  const { outputs } = await openNotebook().run("scatter([1], [2]).plot([1, 2])");
  expect(outputs.at(-1).text).toBe("Scatter plot: 1 point, 2 points");
  expect(new Set(outputs.map(({ displayId }) => displayId)).size).toBe(1);
});
