"""The twin of training.kindling.ts in PyTorch."""

import math

import torch
import torch.nn.functional as F
from torch import nn, optim


def rewinder(model, noise):
    pairs = []
    for place, parameter in enumerate(model.parameters()):
        values = noise[place : place + parameter.numel()].view(parameter.shape)
        pairs.append((parameter, values / math.sqrt(values[0].numel()) if parameter.dim() > 1 else 0.5 * values))

    def rewind():
        with torch.no_grad():
            for parameter, values in pairs:
                parameter.copy_(values)

    return rewind


def step(optimiser, logits, targets):
    optimiser.zero_grad()
    F.cross_entropy(logits, targets).backward()
    optimiser.step()


class Block(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width, bias=False)
        self.mix = nn.Linear(width, width)
        self.mlp = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )

    def forward(self, x):
        batch, length, _ = x.shape
        q, k, v = self.qkv(self.norm(x)).view(batch, length, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        attended = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        h = x + self.mix(attended.transpose(1, 2).reshape(x.shape))
        return h + self.mlp(h)


def transformer_step(text, noise):
    model = nn.Sequential(nn.Embedding(256, 128), Block(128, 4), Block(128, 4), nn.LayerNorm(128), nn.Linear(128, 256))
    rewind = rewinder(model, noise)
    optimiser = optim.AdamW(model.parameters(), lr=1e-4)

    def run():
        rewind()
        step(optimiser, model(text[:, :-1]).flatten(0, 1), text[:, 1:].flatten())
        return lambda: model(text[:, :-1]).detach()

    return run


def perceptron_epoch(x, labels, noise):
    model = nn.Sequential(nn.Linear(64, 128), nn.Tanh(), nn.Linear(128, 128), nn.Tanh(), nn.Linear(128, 10))
    rewind = rewinder(model, noise)

    def run():
        rewind()
        optimiser = optim.SGD(model.parameters(), lr=0.02, momentum=0.9)
        for start in range(0, len(x), 64):
            step(optimiser, model(x[start : start + 64]), labels[start : start + 64])
        return lambda: model(x).detach()

    return run


def convolutional_step(images, labels, noise):
    def stage(before, after):
        return [nn.Conv2d(before, after, 3, padding=1), nn.BatchNorm2d(after), nn.ReLU(), nn.MaxPool2d(2)]

    model = nn.Sequential(*stage(3, 16), *stage(16, 32), nn.Flatten(), nn.Linear(32 * 8 * 8, 10))
    rewind = rewinder(model, noise)
    optimiser = optim.SGD(model.parameters(), lr=0.01)

    def run():
        rewind()
        step(optimiser, model(images), labels)
        return lambda: model(images).detach()

    return run
