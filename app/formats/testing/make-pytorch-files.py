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

# Each tensor is beside the numbers that PyTorch says it stands for.
torch.manual_seed(0)
x = torch.randn(3, 5)
stored = {
    str(type)[6:]: torch.quantize_per_tensor(x, 0.3, 2, type)
    for type in (torch.qint8, torch.quint8, torch.qint32, torch.quint4x2, torch.quint2x4)
}
stored["qint8 view"] = stored["qint8"].t()[1::2]
stored["qint32 by column"] = torch.quantize_per_channel(x, torch.rand(5).double() / 1e8, torch.arange(5), 1, torch.qint32)
stored["quint4x2 by row"] = torch.quantize_per_channel(x, torch.rand(3), torch.rand(3) * 8, 0, torch.quint4x2)
matrix = torch.randn(4, 6) * (torch.rand(4, 6) > 0.7)
batch = torch.stack([matrix, matrix.flip(0)])[..., None] * torch.tensor([1, 2])
for layout in (torch.sparse_coo, torch.sparse_csr, torch.sparse_csc, torch.sparse_bsr, torch.sparse_bsc):
    name = str(layout)[6:]
    stored[name] = batch.to_sparse(layout=layout, blocksize=(2, 3) if "_b" in name else None, dense_dim=1)
stored["sparse_coo uncoalesced"] = torch.sparse_coo_tensor([[2, 0, 2], [1, 0, 1]], [1j, 2, 3], (3, 2))
for type in (torch.float8_e4m3fnuz, torch.float8_e5m2fnuz, torch.float8_e8m0fnu):
    stored[str(type)[6:]] = x.abs().to(type).t()


def numbers(tensor):
    return tensor.dequantize() if tensor.is_quantized else tensor.float() if tensor.itemsize == 1 else tensor.to_dense()


entry = torch.tensor([7.0])
torch.save(
    {
        "stored": stored,
        "numbers": {name: numbers(tensor) for name, tensor in stored.items()},
        "linear": torch.ao.quantization.quantize_dynamic(torch.nn.Sequential(torch.nn.Linear(2, 1))).state_dict(),
        "huge": torch.sparse_coo_tensor([[1], [2]], entry, (10**7, 10**7)),
        "unread": [
            torch.sparse_coo_tensor([[1], [2]], entry, (10**8, 10**8)),
            stored["quint4x2"][1],
        ],
    },
    "stored.pt",
)
