// Analysis of weights. weights.pytorch.py and weights.numpy.py are its twins: keep the three in step.

export function change({ base, update }) {
  const before = (0.02 * base).bfloat16();
  const after = (0.02 * base + 0.001 * update).bfloat16();
  return () => {
    const layers = [];
    for (let layer = 0; layer < before.shape[0]; layer++) {
      const [a, b] = [before[layer].float(), after[layer].float()];
      const difference = b - a;
      const relative = difference.norm() / a.norm();
      const cosine = (a .* b).sum() / (a.norm() * b.norm());
      layers.push(torch.stack([relative, cosine, difference.abs().max(), (a == b).float().mean()]));
    }
    return torch.stack(layers);
  };
}

export function quantise({ weight }) {
  return () => {
    const groups = weight.reshape(-1, 64);
    const scale = groups.abs().amax(1, true) / 127;
    const codes = (groups / scale).round().clamp(-127, 127).to("int8");
    const restored = (codes.float() .* scale).reshape(weight.shape);
    return ((restored - weight) ** 2).mean(1).sqrt();
  };
}

export function powerIteration({ weight, start }) {
  return () => {
    let v = start;
    for (let step = 0; step < 20; step++) {
      const u = weight @ v;
      v = weight.t() @ (u / u.norm());
      v = v / v.norm();
    }
    return weight @ v;
  };
}

export function nearestEmbeddings({ embeddings, tokens }) {
  return () => {
    const unit = embeddings / embeddings.norm({ dim: 1, keepdim: true });
    return (unit[tokens] @ unit.t()).topk(10, 1).values;
  };
}

export function lowRank({ left, right, noise }) {
  const weight = left @ right + 0.1 * noise;
  const rank = left.shape[1];
  return () => {
    const [u, s, vh] = torch.linalg.svd(weight, { fullMatrices: false });
    return (u[:, :rank] .* s[:rank]) @ vh[:rank];
  };
}
