# Writes training.pt, subclasses.pt and frozen.pt. In this folder, with PyTorch and NumPy:
# python - < make-checkpoint-files.py
import argparse
import collections
import io
import pathlib
import random
import zipfile

import numpy as np
import torch
import torch.distributed as distributed
from torch import nn
from torch.distributed.tensor import Shard, distribute_tensor, init_device_mesh

Point = collections.namedtuple("Point", "x y")


class Tagged(torch.Tensor):
    pass


class Settings(dict):
    pass


random.seed(0)
np.random.seed(0)
torch.manual_seed(0)
model = nn.Sequential(nn.Conv2d(2, 2, 2).to(memory_format=torch.channels_last), nn.BatchNorm2d(2))
optimizer = torch.optim.AdamW(model.parameters(), lr=1.0)
scheduler = torch.optim.lr_scheduler.MultiStepLR(optimizer, [5, 3, 3], 0.5)
model(torch.randn(2, 2, 3, 3)).pow(3).sum().backward()
optimizer.step()
scheduler.step()

flat = torch.arange(12.0)
scaled = torch.ones(2, dtype=torch.int8)
scaled.scale = torch.tensor([0.5])
scaled.bits = 8.0
parameter = nn.Parameter(torch.ones(2))
parameter.group = ("decay", 1.0)
shared = [1.0]
loop = ([],)
loop[0].append(loop)
settings = Settings(rate=1.0)
settings.rate = "an attribute of the same name"
objects = np.empty((1, 2), object)
objects[0, 0] = (1.0,)

torch.save(
    {
        "model": model.state_dict(),
        "optimizer": optimizer.state_dict(),
        "scheduler": scheduler.state_dict(),
        "epoch": 3,
        "best": 1.0,
        "losses": [2.0, 1.5],
        "mixed": [1, 2.0, 3],
        "hyperparameters": {"rate": 1.0, "layers": 2},
        "arguments": argparse.Namespace(rate=1.0, betas=(0.5, 1.0)),
        "random": [random.getstate(), np.random.get_state(), torch.get_rng_state(), np.random.default_rng(0)],
        "order": {5: "a", 1: "b", "z": 0, "3": 1.0},
        "keys": {(1, 2.0): 1.0, None: 2, np.int64(3): 3.0},
        "size": torch.Size([2, 3]),
        "dtype": torch.float16,
        "device": torch.device("cuda:1"),
        "activation": nn.functional.relu,
        "parameter": parameter,
        "tensors": [nn.Parameter(torch.ones(1), False), torch.ones(1, requires_grad=True), scaled, scaled],
        "views": [flat[2:6], flat[4:9], flat[9::2], torch.arange(6.0).view(2, 3)[:, 1]],
        "unread": torch.tensor([[1.0, 2], [4, 8]]).to(torch.float8_e8m0fnu).t(),
        "quantized": [torch.quantize_per_tensor(torch.ones(4), 1.0, 1, type) for type in (torch.qint8, torch.quint4x2)],
        "sparse": nn.Parameter(torch.eye(2).to_sparse()),
        "arrays": [
            np.arange(6, dtype="i2").reshape(2, 3).T,
            np.arange(2, dtype=">f4"),
            np.array(["é", "ab"]),
            np.array([b"\xff"]),
            np.array(["2020-01-01"], "M8[D]"),
            np.array({"a": 1.0}),
            objects,
        ],
        "scalars": [np.float32(2), np.int64(3), np.bool_(True), np.complex64(1j), np.str_("a"), np.dtype("f4")],
        "containers": [
            collections.defaultdict(list, {3: [1.0]}),
            collections.deque([1.0], 5),
            {1, 2.0},
            frozenset({(1.0,)}),
            Point(1.0, (2,)),
            settings,
            shared,
            shared,
            loop,
        ],
        "plain": [b"\xff\0", bytearray(b"a"), 2**53, 1e20, -0.0, 1j, "a\udc80", pathlib.PurePosixPath("a/b")],
    },
    "training.pt",
)

distributed.init_process_group("gloo", store=distributed.HashStore(), rank=0, world_size=1)
tagged = torch.tensor([5.0]).as_subclass(Tagged)
tagged.unit = "m"
torch.save(
    {
        "distributed": distribute_tensor(torch.tensor([1.0, 2]), init_device_mesh("cpu", (1,)), [Shard(0)]),
        "masked": torch.masked.masked_tensor(torch.tensor([3.0, 4]), torch.tensor([True, False])),
        "tagged": tagged,
    },
    "subclasses.pt",
)
distributed.destroy_process_group()

layer = nn.Linear(2, 1).eval()
layer.load_state_dict({"weight": torch.tensor([[1.0, 2]]), "bias": torch.tensor([3.0])})
script = io.BytesIO()
torch.jit.save(torch.jit.freeze(torch.jit.trace(layer, torch.ones(2))), script)
with zipfile.ZipFile(script) as whole, zipfile.ZipFile("frozen.pt", "w") as kept:
    for name in whole.namelist():
        # Those have the paths of this computer's Python in them.
        if not name.endswith(".debug_pkl"):
            kept.writestr(name, whole.read(name))
