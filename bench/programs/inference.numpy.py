"""The twin of inference.kindling.ts in NumPy, which has no bfloat16, attention or 2-d convolution."""

import math

import numpy as np


def scaled(weight):
    return weight / math.sqrt(weight[0].size)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def recurrent(sequence, entry, feedback, bias):
    w_entry, w_feedback = scaled(entry), scaled(feedback)

    def run():
        h = np.zeros((sequence.shape[1], w_feedback.shape[1]), np.float32)
        c = np.zeros_like(h)
        for x in sequence:
            i, f, g, o = np.split(x @ w_entry.T + h @ w_feedback.T + bias, 4, axis=1)
            c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
            h = sigmoid(o) * np.tanh(c)
        return h

    return run
