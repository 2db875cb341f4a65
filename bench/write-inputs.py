"""Writes rows' inputs as files, which every contender then loads."""

import json
import os
import sys

import numpy as np
from safetensors.numpy import save_file

WRITERS = {
    "npy": np.save,
    "safetensors": lambda path, values: save_file({"a": values}, path),
    "csv": lambda path, values: np.savetxt(path, values, "%.17g", ","),
}

random = np.random.default_rng(0)
for wanted in json.loads(sys.argv[1]):
    if os.path.exists(wanted["path"]):
        continue
    shape = wanted["shape"]
    values = random.integers(wanted["below"], size=shape) if "below" in wanted else random.standard_normal(shape)
    WRITERS[wanted.get("file", "npy")](wanted["path"], values.astype(wanted["dtype"]))
