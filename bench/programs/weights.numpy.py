"""The twin of weights.kindling.ts in NumPy, which has no bfloat16."""

import numpy as np


def quantise(weight):
    def run():
        groups = weight.reshape(-1, 64)
        scale = np.abs(groups).max(1, keepdims=True) / 127
        codes = (groups / scale).round().clip(-127, 127).astype(np.int8)
        restored = (codes.astype(np.float32) * scale).reshape(weight.shape)
        return np.sqrt(((restored - weight) ** 2).mean(1))

    return run


def power_iteration(weight, start):
    def run():
        v = start
        for _ in range(20):
            u = weight @ v
            v = weight.T @ (u / np.linalg.norm(u))
            v = v / np.linalg.norm(v)
        return weight @ v

    return run


def nearest_embeddings(embeddings, tokens):
    def run():
        unit = embeddings / np.linalg.norm(embeddings, axis=1, keepdims=True)
        best = np.partition(unit[tokens] @ unit.T, -10, axis=1)[:, -10:]
        return np.sort(best, axis=1)[:, ::-1]

    return run


def low_rank(left, right, noise):
    weight = left @ right + 0.1 * noise
    rank = left.shape[1]

    def run():
        u, s, vh = np.linalg.svd(weight, full_matrices=False)
        return (u[:, :rank] * s[:rank]) @ vh[:rank]

    return run
