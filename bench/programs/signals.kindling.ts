// Signal and image work. signals.pytorch.py and signals.numpy.py are its twins: keep the three in step.

const F = torch.nn.functional;

export function matchedFilter({ recording, pulse }) {
  return () => {
    const response = F.conv1d(recording[:, null], pulse[null, null])[:, 0];
    const power = (response ** 2).reshape(recording.shape[0], -1, 100).mean(2);
    return 10 * (power / power.mean(1, true)).log10();
  };
}

export function spectrogram({ sound }) {
  const time = torch.arange(400).double();
  const phases = ((2 * Math.PI) / 400) * torch.outer(time, time[:201]);
  const [cosines, sines] = [phases.cos().float(), phases.sin().float()];
  const taper = (0.5 - 0.5 * phases[:, 1].cos()).float();
  return () => {
    const emphasised = sound[1:] - 0.97 * sound[:-1];
    const frames = emphasised.unfold(0, 400, 160) .* taper;
    return ((frames @ cosines) ** 2 + (frames @ sines) ** 2).log1p();
  };
}

export function edges({ pixels }) {
  return () => {
    const colour = pixels.float() / 255;
    const grey = 0.299 * colour[..., 0] + 0.587 * colour[..., 1] + 0.114 * colour[..., 2];
    const across = (grey[:, :-2] + 2 * grey[:, 1:-1] + grey[:, 2:]) / 4;
    const blurred = (across[:-2] + 2 * across[1:-1] + across[2:]) / 4;
    const [dx, dy] = [blurred[:, 2:] - blurred[:, :-2], blurred[2:] - blurred[:-2]];
    const gx = dx[:-2] + 2 * dx[1:-1] + dx[2:];
    const gy = dy[:, :-2] + 2 * dy[:, 1:-1] + dy[:, 2:];
    const strength = (gx ** 2 + gy ** 2).sqrt();
    return strength / strength.max();
  };
}

export function equalise({ pixels }) {
  return () => {
    const counts = torch.bincount(pixels.flatten(), { minlength: 256 });
    const levels = counts.cumsum(0).float() / pixels.numel();
    const even = levels[pixels.long()];
    return torch.where(even <= 0.04045, even / 12.92, ((even + 0.055) / 1.055) ** 2.4);
  };
}
