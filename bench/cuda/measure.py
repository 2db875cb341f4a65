"""Times expressions in PyTorch on a GPU. measure.kindling.ts is its twin: keep the two in step."""

import json
import math
import sys
import time

import torch
from torch import nn

job = json.loads(sys.argv[1])
made = 0
# By default PyTorch rounds a convolution's operands to TF32, which Kindling never does.
torch.backends.cudnn.allow_tf32 = False


def given(*sizes):
    global made
    made += 1
    places = torch.arange(math.prod(sizes), device="cuda", dtype=torch.float64)
    return (places * (made + 0.7) % 1009).square().sin().float().view(sizes)


def labels(classes, *sizes):
    return (given(*sizes).abs() * 1e5).long() % classes


def block():
    return nn.TransformerEncoderLayer(768, 12, 3072, 0, batch_first=True)


def stage(inputs, outputs):
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, 1, 1), nn.BatchNorm2d(outputs), nn.ReLU(), nn.MaxPool2d(2))


def adam(model):
    return torch.optim.Adam(model.parameters(), lr=1e-4)


def filled(model):
    for parameter in model.cuda().parameters():
        parameter.data.copy_(given(*parameter.shape) * 0.05)
    return model


def step(model, optimizer, x, y):
    loss = nn.functional.cross_entropy(model(x).flatten(0, -2), y)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return loss.detach()


def time_batch(operation, count):
    torch.cuda.synchronize()
    start = time.perf_counter()
    for _ in range(count):
        operation()
    torch.cuda.synchronize()
    return time.perf_counter() - start


for row in job["rows"]:
    made = 0
    names = {**globals(), "F": nn.functional}
    for name, expression in row["inputs"].items():
        names[name] = eval(expression, names)
    operation = eval(f"lambda: {row.get('pytorch', row['kindling'])}", names)
    norm = operation().double().norm().item()
    count = 1
    while time_batch(operation, count) < job["batchSeconds"]:
        count *= 2
    seconds = [time_batch(operation, count) / count for _ in range(job["batches"])]
    print(json.dumps({"seconds": seconds, "norm": norm, "version": torch.__version__}))
    names.clear()
    torch.cuda.empty_cache()
