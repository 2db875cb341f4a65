"""The twin of statistics.kindling.ts in PyTorch."""

import math

import torch


def k_means(sources, membership, noise):
    points = 3 * sources[membership] + noise
    k = len(sources)
    guess = 3 * sources + noise[:k]

    def run():
        centres = guess
        for _ in range(3):
            nearest = ((points[:, None] - centres) ** 2).sum(2).argmin(1)
            members = (nearest[:, None] == torch.arange(k)).float()
            centres = (members.T @ points) / members.sum(0)[:, None]
        return centres

    return run


def logistic_regression(x, truth, noise):
    y = (x @ truth + noise > 0).float()
    count, width = x.shape

    def run():
        w = torch.zeros(width, dtype=torch.float32)
        for _ in range(100):
            p = (x @ w).sigmoid()
            w = w - 0.5 * ((x.T @ (p - y)) / count + 0.01 * w)
        return w

    return run


def formula(x):
    def run():
        return torch.stack(
            [
                x * torch.tanh(torch.log(1 + torch.exp(a * x))) + torch.exp(-0.5 * x**2) / a
                for a in [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4]
            ]
        )

    return run


def principal_components(noise, mixing):
    data = noise @ mixing

    def run():
        z = (data - data.mean(0)) / data.std(0)
        _, vectors = torch.linalg.eigh((z.T @ z) / (len(z) - 1))
        return z @ vectors[:, -10:]

    return run


def bootstrap(x, noise, draws):
    y = 0.6 * x + 0.8 * noise
    levels = torch.tensor([0.025, 0.5, 0.975], dtype=torch.float32)

    def run():
        xs, ys = x[draws], y[draws]
        dx, dy = xs - xs.mean(1, keepdim=True), ys - ys.mean(1, keepdim=True)
        correlations = (dx * dy).sum(1) / torch.sqrt((dx**2).sum(1) * (dy**2).sum(1))
        return torch.quantile(correlations, levels)

    return run


def gaussian_mixture(noise, membership):
    x = (noise + 3 * membership.float())[:, None]
    guess = torch.tensor([-1, 2, 7, 10], dtype=torch.float32)

    def run():
        mean, variance, weight = guess, torch.ones_like(guess), torch.ones_like(guess) / 4
        for _ in range(10):
            density = weight / torch.sqrt(2 * math.pi * variance) * torch.exp(-((x - mean) ** 2) / (2 * variance))
            share = density / density.sum(1, keepdim=True)
            total = share.sum(0)
            mean = (share * x).sum(0) / total
            variance = (share * (x - mean) ** 2).sum(0) / total
            weight = total / len(x)
        return torch.stack([mean, variance, weight])

    return run


def gaussian_process(x, queries, noise):
    y = torch.sin(x.sum(1)) + 0.1 * noise

    def kernel(a, b):
        return torch.exp(-0.5 * ((a**2).sum(1)[:, None] + (b**2).sum(1) - 2 * (a @ b.T)))

    def run():
        covariance = kernel(x, x) + 0.1 * torch.eye(len(x), dtype=torch.float64)
        return kernel(queries, x) @ torch.linalg.solve(covariance, y)

    return run
