"""The twin of weights.kindling.ts in PyTorch."""

import torch


def change(base, update):
    before = (0.02 * base).bfloat16()
    after = (0.02 * base + 0.001 * update).bfloat16()

    def run():
        layers = []
        for layer in range(len(before)):
            a, b = before[layer].float(), after[layer].float()
            difference = b - a
            relative = difference.norm() / a.norm()
            cosine = (a * b).sum() / (a.norm() * b.norm())
            layers.append(torch.stack([relative, cosine, difference.abs().max(), (a == b).float().mean()]))
        return torch.stack(layers)

    return run


def quantise(weight):
    def run():
        groups = weight.reshape(-1, 64)
        scale = groups.abs().amax(1, keepdim=True) / 127
        codes = (groups / scale).round().clamp(-127, 127).to(torch.int8)
        restored = (codes.float() * scale).reshape(weight.shape)
        return ((restored - weight) ** 2).mean(1).sqrt()

    return run


def power_iteration(weight, start):
    def run():
        v = start
        for _ in range(20):
            u = weight @ v
            v = weight.T @ (u / u.norm())
            v = v / v.norm()
        return weight @ v

    return run


def nearest_embeddings(embeddings, tokens):
    def run():
        unit = embeddings / embeddings.norm(dim=1, keepdim=True)
        return (unit[tokens] @ unit.T).topk(10, 1).values

    return run


def low_rank(left, right, noise):
    weight = left @ right + 0.1 * noise
    rank = left.shape[1]

    def run():
        u, s, vh = torch.linalg.svd(weight, full_matrices=False)
        return (u[:, :rank] * s[:rank]) @ vh[:rank]

    return run
