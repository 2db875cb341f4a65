"""Writes a .pt2 file that is named for the version of PyTorch that runs it, and from 2.9 on also two-models.pt2. The
graphs, which are long and quote this file's path, are emptied."""
import io
import zipfile
from pathlib import Path

import torch


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.first = torch.nn.Linear(3, 2, bias=False)
        self.first.weight.data = torch.arange(6.0).view(2, 3)
        self.tied = self.first.weight
        whole = torch.arange(6, dtype=torch.int16).view(2, 3)
        self.register_buffer("whole", whole)
        self.register_buffer("column", whole[:, 1])
        self.register_buffer("passing", torch.tensor(1.5).bfloat16(), persistent=False)
        self.constant = torch.tensor([True, False])

    def forward(self, x):
        return self.first(x) + self.tied.sum() + self.whole.sum() + self.column + self.passing + self.constant


def write(name, save):
    saved = io.BytesIO()
    save(saved)
    with zipfile.ZipFile(saved) as given, zipfile.ZipFile(Path(__file__).parent / name, "w") as made:
        for entry in given.namelist():
            is_graph = "/models/" in entry or "exported_program" in entry
            made.writestr(entry, "{}" if is_graph else given.read(entry))


program = torch.export.export(Model(), (torch.ones(3),))
version = [int(part) for part in torch.__version__.split(".")[:2]]
write("pytorch-%d.%d.pt2" % tuple(version), lambda file: torch.export.save(program, file))
if version >= [2, 9]:
    from torch.export.pt2_archive._package import package_pt2

    other = torch.nn.PReLU()
    programs = {"encoder": program, "decoder": torch.export.export(other, (torch.ones(1),))}
    write("two-models.pt2", lambda file: package_pt2(file, exported_programs=programs))
