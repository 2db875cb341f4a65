"""The twin of signals.kindling.ts in NumPy."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view


def matched_filter(recording, pulse):
    def run():
        response = np.stack([np.correlate(channel, pulse) for channel in recording])
        power = (response**2).reshape(len(recording), -1, 100).mean(2)
        return 10 * np.log10(power / power.mean(1, keepdims=True))

    return run


def spectrogram(sound):
    time = np.arange(400)
    phases = 2 * math.pi / 400 * np.outer(time, time[:201])
    cosines, sines = np.cos(phases).astype(np.float32), np.sin(phases).astype(np.float32)
    taper = (0.5 - 0.5 * np.cos(phases[:, 1])).astype(np.float32)

    def run():
        emphasised = sound[1:] - 0.97 * sound[:-1]
        frames = sliding_window_view(emphasised, 400)[::160] * taper
        return np.log1p((frames @ cosines) ** 2 + (frames @ sines) ** 2)

    return run


def edges(pixels):
    def run():
        colour = pixels.astype(np.float32) / 255
        grey = 0.299 * colour[..., 0] + 0.587 * colour[..., 1] + 0.114 * colour[..., 2]
        across = (grey[:, :-2] + 2 * grey[:, 1:-1] + grey[:, 2:]) / 4
        blurred = (across[:-2] + 2 * across[1:-1] + across[2:]) / 4
        dx, dy = blurred[:, 2:] - blurred[:, :-2], blurred[2:] - blurred[:-2]
        gx = dx[:-2] + 2 * dx[1:-1] + dx[2:]
        gy = dy[:, :-2] + 2 * dy[:, 1:-1] + dy[:, 2:]
        strength = np.sqrt(gx**2 + gy**2)
        return strength / strength.max()

    return run


def equalise(pixels):
    def run():
        counts = np.bincount(pixels.ravel(), minlength=256)
        levels = counts.cumsum(0).astype(np.float32) / pixels.size
        even = levels[pixels]
        return np.where(even <= 0.04045, even / 12.92, ((even + 0.055) / 1.055) ** 2.4)

    return run
