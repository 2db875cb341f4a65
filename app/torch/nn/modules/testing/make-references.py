"""Writes what PyTorch computes for parity.test.ts: python make-references.py"""

from pathlib import Path

import torch
from torch import nn
from torch.nn import functional as F

HERE = Path(__file__).parent


class ConvNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.features = nn.Sequential(
            nn.Conv2d(1, 4, 3, padding=1, bias=False),
            nn.BatchNorm2d(4),
            nn.ReLU(inplace=True),
            nn.MaxPool2d(2),
            nn.Conv2d(4, 6, 3),
            nn.ReLU(),
            nn.AdaptiveAvgPool2d(2),
            nn.Flatten(),
        )
        self.class_head = nn.Linear(24, 3)

    def forward(self, images):
        return self.class_head(self.features(images))


class Transformer(nn.Module):
    def __init__(self):
        super().__init__()
        self.positions = nn.Parameter(torch.randn(6, 8))
        self.token_embedding = nn.Embedding(11, 8)
        self.ln_1 = nn.LayerNorm(8)
        self.attn = nn.MultiheadAttention(8, 2, batch_first=True)
        self.ln_2 = nn.LayerNorm(8)
        self.mlp = nn.Sequential(nn.Linear(8, 16), nn.GELU(), nn.Linear(16, 8))
        self.head = nn.Linear(8, 11)
        self.register_buffer("causal_mask", torch.ones(6, 6).triu(1).bool())

    def forward(self, tokens):
        x = self.token_embedding(tokens) + self.positions
        h = self.ln_1(x)
        x = x + self.attn(h, h, h, attn_mask=self.causal_mask, need_weights=False)[0]
        return self.head(x + self.mlp(self.ln_2(x))).flatten(0, 1)


def flat(tensors):
    return torch.cat([tensor.detach().flatten() for tensor in tensors])


def printed(module):
    return repr(module).replace("NonDynamicallyQuantizableLinear", "Linear")


def train(name, model, inputs, labels):
    torch.save(model.state_dict(), HERE / f"{name}.pt")
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    found = {"inputs": inputs, "labels": labels, "printed": printed(model), "losses": []}
    for step in range(20):
        optimizer.zero_grad()
        output = model(inputs)
        loss = F.cross_entropy(output, labels)
        loss.backward()
        if step == 0:
            found.update(output=output.detach(), gradients=flat(p.grad for p in model.parameters()))
        found["losses"].append(loss.item())
        optimizer.step()
    return {**found, "evaluated": model.eval()(inputs).detach()}


def wave(*shape, phase=0):
    """The test makes the same values, so that inputs and weights need not be stored."""
    count = torch.Size(shape).numel()
    return torch.sin(torch.arange(count) ** 2 * 0.37 + phase).reshape(shape)


def argument(value, place):
    if not isinstance(value, dict):
        return value
    made = wave(*value["shape"], phase=place)
    if value.get("kind") == "mask":
        return made.index_fill(-1, torch.tensor([0]), 0) > 0.3
    if value.get("kind") == "index":
        return (made.abs() * 2.9).long()
    if value.get("kind") == "share":
        return made.abs() * 0.8 + 0.1
    return made.requires_grad_()


def camel(name):
    first, *others = name.split("_")
    return first + "".join(word.title() for word in others)


def run_layer(name, settings, inputs, **options):
    module = getattr(nn, name)(*settings, **options)
    for place, parameter in enumerate(module.parameters()):
        parameter.data.copy_(wave(*parameter.shape, phase=10 + place))
    given = [argument(value, place) for place, value in enumerate(inputs)]
    # Twice, for running statistics.
    module(*given)
    result = module(*given)
    outputs = [each for each in (result if isinstance(result, tuple) else [result]) if each is not None]
    leaves = [each for each in [*given, *module.parameters()] if getattr(each, "requires_grad", False)]
    total = sum((each * wave(*each.shape, phase=20)).sum() for each in outputs)
    values = flat([*outputs, *torch.autograd.grad(total, leaves), *module.buffers()])
    return {
        "name": name,
        "settings": [*settings, {camel(key): value for key, value in options.items()}],
        "inputs": inputs,
        "printed": printed(module),
        "keys": list(module.state_dict()),
        "shapes": [list(each.shape) for each in outputs],
        # A few weighted sums stand for all of the values.
        "sums": (wave(4, len(values), phase=30) @ values).tolist(),
    }


def real(*shape):
    return {"shape": list(shape)}


def of_kind(kind, *shape):
    return {"shape": list(shape), "kind": kind}


def layers():
    image, rows, attention = [real(2, 4, 5, 6)], [real(4, 3)], "MultiheadAttention"
    qkv = [real(3, 2, 4), real(5, 2, 4), real(5, 2, 4)]
    padding = of_kind("mask", 2, 5)
    yield run_layer("Linear", [3, 2], rows, bias=False)
    yield run_layer("Unflatten", [0, (2, 2)], rows)
    yield run_layer("Conv1d", [4, 2, 3, 2, 1], [real(4, 7)])
    yield run_layer("Conv2d", [4, 2, (2, 3)], image, padding="same", dilation=(1, 2), groups=2)
    for mode in ["reflect", "replicate", "circular"]:
        yield run_layer("Conv2d", [4, 2, 3], image, padding=(1, 2), padding_mode=mode)
    yield run_layer("Conv2d", [4, 2, 2], image, padding="same", padding_mode="reflect")
    yield run_layer("Conv3d", [2, 3, 2], image, bias=False)
    yield run_layer("ConvTranspose1d", [4, 2, 3, 2], [real(4, 7)])
    yield run_layer("ConvTranspose2d", [4, 2, 3, 2, 1, 1, 2], image)
    yield run_layer("ConvTranspose2d", [4, 2, 3, 2], [*image, [12, 13]])
    yield run_layer("ConvTranspose3d", [2, 2, 2], image)
    for rank, inputs in [(1, [real(2, 3, 7)]), (2, image), (3, image)]:
        yield run_layer(f"MaxPool{rank}d", [2], inputs)
        yield run_layer(f"MaxPool{rank}d", [3, 2, 1], inputs, return_indices=True, ceil_mode=True)
        yield run_layer(f"AvgPool{rank}d", [3, 2, 1, True, False], inputs)
        yield run_layer(f"AdaptiveAvgPool{rank}d", [2], inputs)
        yield run_layer(f"AdaptiveMaxPool{rank}d", [2], inputs)
    yield run_layer("AvgPool2d", [(2, 3)], image, divisor_override=5)
    yield run_layer("AdaptiveAvgPool2d", [(None, 2)], image)
    yield run_layer("BatchNorm1d", [3], rows, momentum=None)
    yield run_layer("BatchNorm2d", [4, 1e-3, 0.3, False], image)
    yield run_layer("BatchNorm3d", [2], [real(2, 2, 2, 2, 2)], track_running_stats=False)
    yield run_layer("LayerNorm", [[5, 6]], image, bias=False)
    yield run_layer("RMSNorm", [3], rows)
    yield run_layer("GroupNorm", [2, 4], image)
    yield run_layer("Embedding", [3, 2, -1], [of_kind("index", 2, 4)], scale_grad_by_freq=True)
    yield run_layer(attention, [4, 2], qkv)
    yield run_layer(attention, [4, 2], [*qkv, padding, True, of_kind("mask", 4, 3, 5), False], add_bias_kv=True, add_zero_attn=True)
    yield run_layer(attention, [4, 2], [*qkv, real(2, 5), False, real(3, 5)], bias=False)
    yield run_layer(attention, [4, 2], [real(2, 3, 4), real(2, 5, 3), real(2, 5, 2), padding], kdim=3, vdim=2, batch_first=True)
    yield run_layer(attention, [4, 2], [real(3, 4), real(5, 4), real(5, 4), of_kind("mask", 5), True, of_kind("mask", 2, 3, 5), False])
    yield run_layer("TransformerEncoderLayer", [4, 2, 6, 0.0], [real(5, 2, 4), of_kind("mask", 5, 5), padding])
    yield run_layer("TransformerEncoderLayer", [4, 2, 6, 0.0, "gelu"], [real(2, 5, 4)], batch_first=True, norm_first=True, bias=False)
    for name in "ReLU ReLU6 LeakyReLU ELU Hardtanh Softplus GELU SiLU Mish Sigmoid LogSigmoid Tanh".split():
        yield run_layer(name, [], rows)
    for name, setting in [("LeakyReLU", 0.2), ("GELU", "tanh"), ("GLU", 0), ("Softmax", 0), ("LogSoftmax", 1)]:
        yield run_layer(name, [setting], rows)
    labelled, shares = [*rows, of_kind("index", 4)], [of_kind("share", 4, 3)]
    yield run_layer("CrossEntropyLoss", [], labelled, ignore_index=0, label_smoothing=0.1)
    yield run_layer("NLLLoss", [], labelled, reduction="none")
    for name in ["MSELoss", "L1Loss"]:
        yield run_layer(name, [], rows * 2, reduction="sum")
    yield run_layer("SmoothL1Loss", [], rows * 2, beta=0.5)
    yield run_layer("HuberLoss", ["sum", 0.5], rows * 2)
    yield run_layer("BCEWithLogitsLoss", [], rows + shares)
    yield run_layer("KLDivLoss", [], rows + shares, reduction="batchmean")


torch.manual_seed(0)
tokens = torch.randint(11, (4, 7))
references = {
    "convNet": train("conv-net", ConvNet(), torch.randn(6, 1, 10, 10), torch.arange(6) % 3),
    "transformer": train("transformer", Transformer(), tokens[:, :-1].clone(), tokens[:, 1:].flatten()),
}
torch.set_default_dtype(torch.float64)
torch.save({**references, "layers": list(layers())}, HERE / "references.pt")
