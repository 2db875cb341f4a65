"""The twin of signals.kindling.ts in PyTorch."""

import math

import torch
import torch.nn.functional as F


def matched_filter(recording, pulse):
    def run():
        response = F.conv1d(recording[:, None], pulse[None, None])[:, 0]
        power = (response**2).reshape(len(recording), -1, 100).mean(2)
        return 10 * torch.log10(power / power.mean(1, keepdim=True))

    return run


def spectrogram(sound):
    time = torch.arange(400).double()
    phases = 2 * math.pi / 400 * torch.outer(time, time[:201])
    cosines, sines = torch.cos(phases).float(), torch.sin(phases).float()
    taper = (0.5 - 0.5 * torch.cos(phases[:, 1])).float()

    def run():
        emphasised = sound[1:] - 0.97 * sound[:-1]
        frames = emphasised.unfold(0, 400, 160) * taper
        return torch.log1p((frames @ cosines) ** 2 + (frames @ sines) ** 2)

    return run


def edges(pixels):
    def run():
        colour = pixels.float() / 255
        grey = 0.299 * colour[..., 0] + 0.587 * colour[..., 1] + 0.114 * colour[..., 2]
        across = (grey[:, :-2] + 2 * grey[:, 1:-1] + grey[:, 2:]) / 4
        blurred = (across[:-2] + 2 * across[1:-1] + across[2:]) / 4
        dx, dy = blurred[:, 2:] - blurred[:, :-2], blurred[2:] - blurred[:-2]
        gx = dx[:-2] + 2 * dx[1:-1] + dx[2:]
        gy = dy[:, :-2] + 2 * dy[:, 1:-1] + dy[:, 2:]
        strength = torch.sqrt(gx**2 + gy**2)
        return strength / strength.max()

    return run


def equalise(pixels):
    def run():
        counts = torch.bincount(pixels.flatten(), minlength=256)
        levels = counts.cumsum(0).float() / pixels.numel()
        even = levels[pixels.long()]
        return torch.where(even <= 0.04045, even / 12.92, ((even + 0.055) / 1.055) ** 2.4)

    return run
