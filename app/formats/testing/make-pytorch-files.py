# Writes the .pt files beside this one. In this folder, with PyTorch and NumPy: python - < make-pytorch-files.py
# Run by name, it would put its own path in them.
import argparse
import collections

import numpy as np
import torch


class Scale(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.tensor([2.0]))


base = torch.arange(6.0)
cycle = [1]
cycle.append(cycle)
state = {
    "base": base,
    "odd": base[1::2],
    "wide": torch.tensor([65535], dtype=torch.uint16),
    "conjugate": torch.tensor([1 + 2j]).conj(),
    "module": Scale(),
    "arguments": argparse.Namespace(rate=0.1),
    "array": np.arange(6, dtype=np.int16).reshape(2, 3).T,
    "plain": [np.float32(2.5), np.array(["é"]), torch.Size([2]), torch.device("cuda:1"), {1}, b"\xff", -(2**70)],
    "keys": collections.OrderedDict([(0, {(1, 2): 3})]),
    "cycle": cycle,
}
# Tagged as a GPU's tensors are.
torch.serialization.register_package(0, lambda storage: "cuda:0", lambda storage, tag: storage)
torch.save(state, "zip.pt")
torch.save(state, "protocol-5.pt", pickle_protocol=5)
torch.save(state, "legacy.pt", _use_new_zipfile_serialization=False)
