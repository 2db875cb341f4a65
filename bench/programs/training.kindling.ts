// Training. training.pytorch.py is its twin: keep the two in step.
// A run starts from the same weights every time, and gives a function for the trained model's predictions. The check
// calls that after the timing, so it covers the gradients and the update at no cost to the time.

const { nn, optim } = torch;
const F = nn.functional;

/** Takes the model's first weights from the shared noise, and gives a function that puts them back. */
function rewinder(model, noise) {
  const pairs = [...model.parameters()].map((parameter, place) => {
    const values = noise[place : place + parameter.numel()].view(parameter.shape);
    return [parameter, parameter.dim() > 1 ? values / Math.sqrt(values[0].numel()) : 0.5 * values];
  });
  return () =>
    torch.noGrad(() => {
      for (const [parameter, values] of pairs) parameter.copy_(values);
    });
}

function step(optimiser, logits, targets) {
  optimiser.zeroGrad();
  F.crossEntropy(logits, targets).backward();
  optimiser.step();
}

class Block extends nn.Module {
  constructor(width, heads) {
    super();
    this.heads = heads;
    this.norm = nn.LayerNorm(width);
    this.qkv = nn.Linear(width, 3 * width, { bias: false });
    this.mix = nn.Linear(width, width);
    this.mlp = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width));
  }

  forward(x) {
    const [batch, length] = x.shape;
    const [q, k, v] = this.qkv(this.norm(x)).view(batch, length, 3, this.heads, -1).permute(2, 0, 3, 1, 4);
    const attended = F.scaledDotProductAttention(q, k, v, { isCausal: true });
    const h = x + this.mix(attended.transpose(1, 2).reshape(x.shape));
    return h + this.mlp(h);
  }
}

export function transformerStep({ text, noise }) {
  const layers = [nn.Embedding(256, 128), new Block(128, 4), new Block(128, 4), nn.LayerNorm(128), nn.Linear(128, 256)];
  const model = nn.Sequential(...layers).float();
  const rewind = rewinder(model, noise);
  // Adam's corrected moments of a gradient that never changes are that gradient and its square, so one optimiser
  // makes the same update in every run, and no run but the first pays for making its state.
  const optimiser = new optim.AdamW(model.parameters(), { lr: 1e-4 });
  return () => {
    rewind();
    step(optimiser, model(text[:, :-1]).flatten(0, 1), text[:, 1:].flatten());
    return () => model(text[:, :-1]).detach();
  };
}

export function perceptronEpoch({ x, labels, noise }) {
  const layers = [nn.Linear(64, 128), nn.Tanh(), nn.Linear(128, 128), nn.Tanh(), nn.Linear(128, 10)];
  const model = nn.Sequential(...layers).float();
  const rewind = rewinder(model, noise);
  return () => {
    rewind();
    const optimiser = new optim.SGD(model.parameters(), { lr: 0.02, momentum: 0.9 });
    for (let start = 0; start < x.shape[0]; start += 64) {
      step(optimiser, model(x[start : start + 64]), labels[start : start + 64]);
    }
    return () => model(x).detach();
  };
}

export function convolutionalStep({ images, labels, noise }) {
  const stage = (from, to) => [nn.Conv2d(from, to, 3, { padding: 1 }), nn.BatchNorm2d(to), nn.ReLU(), nn.MaxPool2d(2)];
  const model = nn.Sequential(...stage(3, 16), ...stage(16, 32), nn.Flatten(), nn.Linear(32 * 8 * 8, 10)).float();
  const rewind = rewinder(model, noise);
  const optimiser = new optim.SGD(model.parameters(), { lr: 0.01 });
  return () => {
    rewind();
    step(optimiser, model(images), labels);
    return () => model(images).detach();
  };
}
