// Statistics. statistics.pytorch.py and statistics.numpy.py are its twins: keep the three in step.

export function kMeans({ sources, membership, noise }) {
  // The clusters lie well apart, so that rounding cannot move a point from one to another.
  const points = 3 * sources[membership] + noise;
  const k = sources.shape[0];
  const guess = 3 * sources + noise[:k];
  return () => {
    let centres = guess;
    for (let step = 0; step < 3; step++) {
      const nearest = ((points[:, null] - centres) ** 2).sum(2).argmin(1);
      const members = (nearest[:, null] == torch.arange(k)).float();
      centres = (members.t() @ points) / members.sum(0)[:, null];
    }
    return centres;
  };
}

export function logisticRegression({ x, truth, noise }) {
  const y = (x @ truth + noise > 0).float();
  const [count, width] = x.shape;
  return () => {
    let w = torch.zeros(width, { dtype: "float32" });
    for (let step = 0; step < 100; step++) {
      const p = (x @ w).sigmoid();
      w = w - 0.5 * ((x.t() @ (p - y)) / count + 0.01 * w);
    }
    return w;
  };
}

export function formula({ x }) {
  return () =>
    torch.stack(
      [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4].map(
        (a) => x .* torch.tanh(torch.log(1 + torch.exp(a * x))) + torch.exp(-0.5 * x ** 2) / a,
      ),
    );
}

export function principalComponents({ noise, mixing }) {
  const data = noise @ mixing;
  return () => {
    const z = (data - data.mean(0)) / data.std(0);
    const [, vectors] = torch.linalg.eigh((z.t() @ z) / (z.shape[0] - 1));
    return z @ vectors[:, -10:];
  };
}

export function bootstrap({ x, noise, draws }) {
  const y = 0.6 * x + 0.8 * noise;
  const levels = torch.tensor([0.025, 0.5, 0.975], { dtype: "float32" });
  return () => {
    const [xs, ys] = [x[draws], y[draws]];
    const [dx, dy] = [xs - xs.mean(1, true), ys - ys.mean(1, true)];
    const correlations = (dx .* dy).sum(1) / ((dx ** 2).sum(1) .* (dy ** 2).sum(1)).sqrt();
    return correlations.quantile(levels);
  };
}

export function gaussianMixture({ noise, membership }) {
  const x = (noise + 3 * membership.float())[:, null];
  const guess = torch.tensor([-1, 2, 7, 10], { dtype: "float32" });
  return () => {
    let [mean, variance, weight] = [guess, torch.onesLike(guess), torch.onesLike(guess) / 4];
    for (let step = 0; step < 10; step++) {
      const density = (weight / (2 * Math.PI * variance).sqrt()) .* (-((x - mean) ** 2) / (2 * variance)).exp();
      const share = density / density.sum(1, true);
      const total = share.sum(0);
      mean = (share .* x).sum(0) / total;
      variance = (share .* (x - mean) ** 2).sum(0) / total;
      weight = total / x.shape[0];
    }
    return torch.stack([mean, variance, weight]);
  };
}

export function gaussianProcess({ x, queries, noise }) {
  const y = x.sum(1).sin() + 0.1 * noise;
  const kernel = (a, b) => (-0.5 * ((a ** 2).sum(1)[:, null] + (b ** 2).sum(1) - 2 * (a @ b.t()))).exp();
  return () => {
    const covariance = kernel(x, x) + 0.1 * torch.eye(x.shape[0], { dtype: "float64" });
    return kernel(queries, x) @ torch.linalg.solve(covariance, y);
  };
}
