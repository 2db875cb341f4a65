import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { addon } from "../native/addon.ts";
import { collectGarbage } from "../native/collector.ts";

const { nn } = torch;

function heldBytes() {
  // The first may only finish a marking that was under way.
  collectGarbage();
  collectGarbage();
  return addon.liveBytes() + process.memoryUsage().heapUsed;
}

test("memory is flat over 50,000 training steps", { timeout: 240_000 }, () => {
  torch.manualSeed(1);
  const model = nn.Sequential(nn.Linear(2, 4), nn.Tanh());
  const optimizer = torch.optim.Adam(model.parameters(), { lr: 0.01 });
  const points = torch.randn(8, 2);
  const labels = points.gt(0).sum(1);
  let [loss, peak] = [undefined, 0];
  const train = (steps) => {
    for (let step = 0; step < steps; step++) {
      optimizer.zeroGrad();
      loss = nn.functional.crossEntropy(model(points), labels);
      loss.backward();
      optimizer.step();
      peak = Math.max(peak, addon.liveBytes());
    }
  };
  train(10_000);
  const early = heldBytes();
  train(40_000);
  // Even 50 bytes a step would show.
  expect(heldBytes() - early).toBeLessThan(2e6);
  expect(peak).toBeLessThan(120e6);
  expect(loss.item()).toBeLessThan(Math.log(4) - 0.3);
});
