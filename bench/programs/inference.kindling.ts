// Inference. inference.pytorch.py and inference.numpy.py are its twins: keep the three in step.

const F = torch.nn.functional;

/** Normal values at the scale of a trained layer, which keeps its outputs as large as its inputs. */
const scaled = (weight) => weight / Math.sqrt(weight[0].numel());

export function oneToken({ token, gate, up, down }) {
  const x = token.bfloat16();
  const [wGate, wUp, wDown] = [gate, up, down].map((weight) => scaled(weight).bfloat16());
  return () => {
    const h = F.rmsNorm(x, [x.shape[1]], { eps: 1e-6 });
    return x + F.linear(F.silu(F.linear(h, wGate)) .* F.linear(h, wUp), wDown);
  };
}

export function transformerBlock({ x, qkv, mix, up, down }) {
  const [wQkv, wMix, wUp, wDown] = [qkv, mix, up, down].map(scaled);
  const [batch, length, width] = x.shape;
  return () => {
    const heads = F.linear(F.layerNorm(x, [width]), wQkv).view(batch, length, 3, 12, 64);
    const [q, k, v] = heads.permute(2, 0, 3, 1, 4);
    const attended = F.scaledDotProductAttention(q, k, v, { isCausal: true });
    const h = x + F.linear(attended.transpose(1, 2).reshape(batch, length, width), wMix);
    return h + F.linear(F.gelu(F.linear(F.layerNorm(h, [width]), wUp)), wDown);
  };
}

export function residualStage({ x, narrow, spatial, widen, moments }) {
  const blocks = [0, 1].map((block) => [narrow[block], spatial[block], widen[block]].map(scaled));
  const [mean, variance, gain, bias] = [0.1 * moments[0], 1 + moments[1].abs(), moments[2], moments[3]];
  const normalise = (h) => {
    const c = h.shape[1];
    return F.batchNorm(h, mean[:c], variance[:c], gain[:c], bias[:c]);
  };
  return () => {
    let h = x;
    for (const [first, second, third] of blocks) {
      let branch = normalise(F.conv2d(h, first)).relu();
      branch = normalise(F.conv2d(branch, second, { padding: 1 })).relu();
      h = (h + normalise(F.conv2d(branch, third))).relu();
    }
    return h;
  };
}

export function recurrent({ sequence, entry, feedback, bias }) {
  const [wEntry, wFeedback] = [entry, feedback].map(scaled);
  return () => {
    let h = torch.zeros(sequence.shape[1], wFeedback.shape[1], { dtype: "float32" });
    let c = torch.zerosLike(h);
    for (const x of sequence) {
      const [i, f, g, o] = (x @ wEntry.t() + h @ wFeedback.t() + bias).chunk(4, 1);
      c = f.sigmoid() .* c + i.sigmoid() .* g.tanh();
      h = o.sigmoid() .* c.tanh();
    }
    return h;
  };
}
