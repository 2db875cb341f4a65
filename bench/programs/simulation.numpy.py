"""The twin of simulation.kindling.ts in NumPy."""

import math

import numpy as np


def heat(start):
    def run():
        u = start.copy()
        for _ in range(50):
            middle = u[1:-1, 1:-1]
            u[1:-1, 1:-1] = middle + 0.2 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * middle)
        return u

    return run


def n_body(positions, velocities, masses):
    mass = np.abs(masses) / len(masses)
    dt = 0.01

    def run():
        x, v = positions, velocities
        for _ in range(3):
            apart = x[None] - x[:, None]
            pull = mass * ((apart**2).sum(2) + 0.01) ** -1.5
            v = v + dt * (apart * pull[:, :, None]).sum(1)
            x = x + dt * v
        return np.concatenate([x, v], 1)

    return run


def pendulums(angles, speeds):
    dt = 0.005

    def run():
        angle, speed = angles, speeds
        for step in range(300):
            force = -np.sin(angle) - 0.3 * speed + 0.5 * math.cos(step * dt)
            speed = speed + dt * force
            angle = angle + dt * speed
        return np.stack([angle, speed])

    return run


def asian_options(shocks):
    rate, volatility, dt = 0.03, 0.2, 1 / shocks.shape[1]
    strikes = np.linspace(80, 120, 21)

    def run():
        returns = (rate - volatility**2 / 2) * dt + volatility * math.sqrt(dt) * shocks
        prices = 100 * np.exp(returns.cumsum(1))
        payoffs = np.maximum(prices.mean(1)[:, None] - strikes, 0)
        return math.exp(-rate) * payoffs.mean(0)

    return run


def life(start):
    def run():
        cells = start
        for _ in range(20):
            columns = cells + np.roll(cells, 1, 0) + np.roll(cells, -1, 0)
            neighbours = columns + np.roll(columns, 1, 1) + np.roll(columns, -1, 1) - cells
            cells = ((neighbours == 3) | ((cells == 1) & (neighbours == 2))).astype(np.uint8)
        return cells

    return run
