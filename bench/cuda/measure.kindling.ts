// Times expressions on a GPU. measure.py is its twin: keep the two in step.
const { nn } = torch;
const device = "cuda";
let made = 0;

export function given(...sizes: number[]) {
  const count = sizes.reduce((a, b) => a * b);
  const places = torch.arange(count, { device, dtype: "float64" });
  return (places * (++made + 0.7) % 1009).square().sin().float().view(sizes);
}

export const labels = (classes: number, ...sizes: number[]) => (given(...sizes).abs() * 1e5).long() % classes;
export const block = () => nn.TransformerEncoderLayer(768, 12, 3072, 0, { batchFirst: true });
export const stage = (from: number, to: number) =>
  nn.Sequential(nn.Conv2d(from, to, 3, 1, 1), nn.BatchNorm2d(to), nn.ReLU(), nn.MaxPool2d(2));
export const adam = (model) => new torch.optim.Adam(model.parameters(), { lr: 1e-4 });

export function filled(model) {
  model.to(device, "float32");
  for (const parameter of model.parameters()) parameter.data.copy_(given(...parameter.shape) * 0.05);
  return model;
}

export function step(model, optimizer, x, y) {
  const loss = nn.functional.crossEntropy(model(x).flatten(0, -2), y);
  optimizer.zeroGrad();
  loss.backward();
  optimizer.step();
  return loss.detach();
}

function timeBatch(operation, count: number): number {
  torch.cuda.synchronize();
  const start = performance.now();
  for (let turn = 0; turn < count; turn++) operation();
  torch.cuda.synchronize();
  return (performance.now() - start) / 1000;
}

export function measure({ batchSeconds, batches }, prepare): void {
  made = 0;
  torch.cuda.emptyCache();
  const operation = prepare();
  const norm = operation().double().norm().item();
  let count = 1;
  while (timeBatch(operation, count) < batchSeconds) count *= 2;
  const seconds = Array.from({ length: batches }, () => timeBatch(operation, count) / count);
  console.log(JSON.stringify({ seconds, norm, card: torch.cuda.getDeviceProperties() }));
}
