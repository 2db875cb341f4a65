// Simulations. simulation.pytorch.py and simulation.numpy.py are its twins: keep the three in step.

export function heat({ start }) {
  return () => {
    const u = start.clone();
    for (let step = 0; step < 50; step++) {
      const middle = u[1:-1, 1:-1];
      u[1:-1, 1:-1] = middle + 0.2 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * middle);
    }
    return u;
  };
}

export function nBody({ positions, velocities, masses }) {
  const mass = masses.abs() / masses.shape[0];
  const dt = 0.01;
  return () => {
    let x = positions;
    let v = velocities;
    for (let step = 0; step < 3; step++) {
      const apart = x[null] - x[:, null];
      const pull = mass .* ((apart ** 2).sum(2) + 0.01) ** -1.5;
      v = v + dt * (apart .* pull[:, :, null]).sum(1);
      x = x + dt * v;
    }
    return torch.cat([x, v], 1);
  };
}

export function pendulums({ angles, speeds }) {
  const dt = 0.005;
  return () => {
    let angle = angles;
    let speed = speeds;
    for (let step = 0; step < 300; step++) {
      const force = -angle.sin() - 0.3 * speed + 0.5 * Math.cos(step * dt);
      speed = speed + dt * force;
      angle = angle + dt * speed;
    }
    return torch.stack([angle, speed]);
  };
}

export function asianOptions({ shocks }) {
  const [rate, volatility, dt] = [0.03, 0.2, 1 / shocks.shape[1]];
  const strikes = torch.linspace(80, 120, 21, { dtype: "float64" });
  return () => {
    const returns = (rate - volatility ** 2 / 2) * dt + volatility * Math.sqrt(dt) * shocks;
    const prices = 100 * returns.cumsum(1).exp();
    const payoffs = (prices.mean(1)[:, null] - strikes).clamp({ min: 0 });
    return Math.exp(-rate) * payoffs.mean(0);
  };
}

export function life({ start }) {
  return () => {
    let cells = start;
    for (let step = 0; step < 20; step++) {
      const columns = cells + cells.roll(1, 0) + cells.roll(-1, 0);
      const neighbours = columns + columns.roll(1, 1) + columns.roll(-1, 1) - cells;
      cells = ((neighbours == 3) | ((cells == 1) & (neighbours == 2))).to("uint8");
    }
    return cells;
  };
}
