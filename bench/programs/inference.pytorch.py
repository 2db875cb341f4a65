"""The twin of inference.kindling.ts in PyTorch."""

import math

import torch
import torch.nn.functional as F


def scaled(weight):
    return weight / math.sqrt(weight[0].numel())


def one_token(token, gate, up, down):
    x = token.bfloat16()
    w_gate, w_up, w_down = (scaled(weight).bfloat16() for weight in (gate, up, down))

    def run():
        h = F.rms_norm(x, [x.shape[1]], eps=1e-6)
        return x + F.linear(F.silu(F.linear(h, w_gate)) * F.linear(h, w_up), w_down)

    return run


def transformer_block(x, qkv, mix, up, down):
    w_qkv, w_mix, w_up, w_down = map(scaled, (qkv, mix, up, down))
    batch, length, width = x.shape

    def run():
        heads = F.linear(F.layer_norm(x, [width]), w_qkv).view(batch, length, 3, 12, 64)
        q, k, v = heads.permute(2, 0, 3, 1, 4)
        attended = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        h = x + F.linear(attended.transpose(1, 2).reshape(batch, length, width), w_mix)
        return h + F.linear(F.gelu(F.linear(F.layer_norm(h, [width]), w_up)), w_down)

    return run


def residual_stage(x, narrow, spatial, widen, moments):
    blocks = [[scaled(weight) for weight in block] for block in zip(narrow, spatial, widen)]
    mean, variance, gain, bias = 0.1 * moments[0], 1 + moments[1].abs(), moments[2], moments[3]

    def normalise(h):
        c = h.shape[1]
        return F.batch_norm(h, mean[:c], variance[:c], gain[:c], bias[:c])

    def run():
        h = x
        for first, second, third in blocks:
            branch = normalise(F.conv2d(h, first)).relu()
            branch = normalise(F.conv2d(branch, second, padding=1)).relu()
            h = (h + normalise(F.conv2d(branch, third))).relu()
        return h

    return run


def recurrent(sequence, entry, feedback, bias):
    w_entry, w_feedback = scaled(entry), scaled(feedback)

    def run():
        h = torch.zeros(sequence.shape[1], w_feedback.shape[1])
        c = torch.zeros_like(h)
        for x in sequence:
            i, f, g, o = (x @ w_entry.T + h @ w_feedback.T + bias).chunk(4, 1)
            c = f.sigmoid() * c + i.sigmoid() * g.tanh()
            h = o.sigmoid() * c.tanh()
        return h

    return run
