"""Times expressions in one of the peers. measure.kindling.ts is its twin: keep the two in step."""

import json
import runpy
import sys
import time

import numpy as np

job = json.loads(sys.argv[1])

if job["contender"] == "pytorch":
    import torch
    from safetensors.torch import load_file

    torch.set_num_threads(job["threads"])
    threads = torch.get_num_threads()
    version = torch.__version__ + (" on MKL" if torch.backends.mkl.is_available() else "")
    # A clone lies in PyTorch's own memory, as a tensor that it had computed would.
    names = {"torch": torch, "F": torch.nn.functional}

    def read(given):
        return torch.from_numpy(np.load(given["path"])).clone().requires_grad_(given.get("tracked", False))

else:
    import gguf
    import h5py
    import hdf5plugin  # noqa: F401 (it adds filters to h5py)
    import numexpr
    import zarr
    from safetensors.numpy import load_file
    from threadpoolctl import threadpool_info

    (blas,) = (pool for pool in threadpool_info() if pool["internal_api"] == "openblas")
    threads = blas["num_threads"]
    version = f"{np.__version__} on OpenBLAS {blas['version']} ({blas['architecture']})"
    if job["contender"] == "numexpr":
        threads, version = numexpr.get_num_threads(), numexpr.__version__
    names = {"ne": numexpr, "generator": np.random.default_rng(), "gguf": gguf, "h5py": h5py, "zarr": zarr}

    def read(given):
        return np.load(given["path"])


def time_batch(operation, count):
    start = time.perf_counter()
    for _ in range(count):
        operation()
    return time.perf_counter() - start


def summarise(result):
    dtype = str(result.dtype).removeprefix("torch.")
    # NumPy has no bfloat16, and float32 holds every value of it.
    result = np.asarray(result.float() if dtype == "bfloat16" else result)
    values = result.reshape(-1).astype(np.float64)
    count = min(job["samples"], values.size)
    return {
        "dtype": dtype,
        "shape": result.shape,
        "samples": [values[index * (values.size - 1) // max(count - 1, 1)] for index in range(count)],
        "sumOfSquares": (values * values).sum(),
    }


def measure(row):
    inputs = {given["name"]: given["path"] if "file" in given else read(given) for given in row["inputs"]}
    scope = {**names, **inputs, "inputs": inputs, "np": np, "load_file": load_file}
    if "program" in row:
        scope["run"] = runpy.run_path(row["program"]["path"])[row["program"]["entry"]](**inputs)
    operation = eval("lambda: " + row["expression"], scope)
    end = time.perf_counter() + row["warmSeconds"]
    while time.perf_counter() < end:
        operation()
    count = 1
    while time_batch(operation, count) < job["batchSeconds"]:
        count *= 2
    seconds = [time_batch(operation, count) / count for _ in range(job["batches"])]
    result = eval(row["check"], {**scope, "result": operation()})
    # An element of a float32 tensor may come as a plain number.
    result = np.float32(result) if type(result) is float else result
    return {"version": version, "threads": threads, "seconds": seconds, "result": summarise(result)}


for each in job["rows"]:
    print(json.dumps(measure(each)))
