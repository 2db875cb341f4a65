"""Writes checkpoint.zip, a folder that four ranks saved with PyTorch, and what `dcp_to_torch` makes of it."""
import os
import shutil
import tempfile
from pathlib import Path

import torch
import torch.distributed as dist
import torch.distributed.checkpoint as dcp
from torch.distributed.checkpoint.format_utils import dcp_to_torch_save
from torch.distributed.tensor import DTensor, Replicate, Shard, distribute_tensor, init_device_mesh


def save(rank, folder):
    dist.init_process_group("gloo", init_method=f"file://{folder}.store", rank=rank, world_size=4)
    line, square = init_device_mesh("cpu", (4,)), init_device_mesh("cpu", (2, 2))
    counting = lambda *sizes: torch.arange(float(torch.Size(sizes).numel())).view(sizes)
    turned = (counting(3, 2) + 10 * rank).t()
    state = {
        "model": {
            "uneven.weight": distribute_tensor(counting(5, 2).bfloat16(), line, [Shard(0)]),
            "square": distribute_tensor(counting(3, 5), square, [Shard(0), Shard(1)]),
            "replicas": distribute_tensor(counting(2, 3).long(), square, [Replicate(), Shard(1)]),
            "turned": DTensor.from_local(turned, line, [Shard(0)]),
            "fnuz": counting(2).to(torch.float8_e4m3fnuz),
            "empty": counting(0, 2).half(),
        },
        "optimizer": {"state": {0: {"step": torch.tensor(3.0)}}, "param_groups": [{"lr": 0.5, "betas": (0.9, 0.99)}]},
        "name": "run",
    }
    os.chdir(folder)
    dcp.save(state, checkpoint_id="checkpoint")
    dcp.save({"square": state["model"]["square"]}, checkpoint_id="apart", use_collectives=False)
    dist.destroy_process_group()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        torch.multiprocessing.spawn(save, (folder,), 4)
        dcp_to_torch_save(f"{folder}/checkpoint", f"{folder}/joined.pt")
        shutil.make_archive(Path(__file__).parent / "checkpoint", "zip", folder)
