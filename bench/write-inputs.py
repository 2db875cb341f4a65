"""Writes a row's inputs as files, which every contender then loads."""

import json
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
    values = random.standard_normal(wanted["shape"]).astype(wanted["dtype"])
    WRITERS[wanted.get("file", "npy")](wanted["path"], values)
