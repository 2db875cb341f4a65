import { expect, test } from "vitest";
import { openNotebook } from "../../testing/notebook.ts";

const stateOf = ({ events }) => events.findLast((event) => event.variables);
const outline = ({ key, summary, members }) =>
  members ? { [key]: members.shown.map(outline) } : `${key} ${summary}`.trim();

test("a module is a tree of its parts, and its latest gradients are published", async () => {
  const notebook = openNotebook();
  const { outputs } = await notebook.run(`class Net extends torch.nn.Module {
      #fc = torch.nn.Linear(3, 1, false); act = torch.nn.ReLU(); rate = 2;
      get trap() { throw new Error("read") }
      forward(x) { return this.#fc(x) } }
    const model = new Net(); model`);
  const { root, text } = outputs[0];
  expect(outline(root)).toEqual({ "": [{ fc: ["weight"] }, "act ReLU", "rate 2"] });
  expect(root.module.parameters).toBe(3);
  expect(text).toBe("Net(\n  (fc): Linear(in_features=3, out_features=1, bias=False)\n  (act): ReLU()\n)");
  expect(stateOf(notebook)).toMatchObject({
    variables: [{ summary: "class" }, { summary: "Net", opens: true }],
  });
  expect(stateOf(notebook).gradients).toEqual({});

  const { id } = root.members.shown[0].members.shown[0].tracking;
  await notebook.run("model(torch.tensor([1, 2, 3])).backward(); model.zeroGrad()");
  const { view, isCleared } = stateOf(notebook).gradients[id];
  expect(isCleared).toBe(true);
  expect(
    (await notebook.run(`String(torch.Tensor({ cdata: ${JSON.stringify(view)} }).tolist())`)).value,
  ).toBe("'1,2,3'");
});

test("what is on show keeps no graph alive", async () => {
  const { run } = openNotebook();
  const { error, outputs } = await run(`let leaf = torch.rand(40, 40, { requiresGrad: true }), y = leaf * 2;
    const probe = new WeakRef(leaf), bar = progress(1), curve = plot(y[0]);
    const handles = [display(y), display({ y }), scatter(y[0], y[1], { c: y[2] }), hist(y), imshow(y), plot([y[0], y[1]])];
    curve.push(y.sum());
    for (const step of bar) bar.note = { loss: y.sum() };
    const last = [y[0]]; leaf = y = undefined; last.pop()`);
  expect(error).toBeUndefined();
  expect(outputs.at(-1).tracking.gradFn).toBeTypeOf("string");
  // An idle kernel collects by itself.
  await expect
    .poll(async () => (await run("probe.deref() === undefined")).value, { interval: 400, timeout: 20_000 })
    .toBe("true");
}, 30_000);
