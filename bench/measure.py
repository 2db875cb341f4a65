"""Times one expression in PyTorch or NumPy. measure.kindling.ts is its twin: keep the two in step."""

import json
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
    scope = {"torch": torch, "read": lambda path: torch.from_numpy(np.load(path)).clone()}
else:
    from safetensors.numpy import load_file
    from threadpoolctl import threadpool_info

    (blas,) = (pool for pool in threadpool_info() if pool["internal_api"] == "openblas")
    threads = blas["num_threads"]
    version = f"{np.__version__} on OpenBLAS {blas['version']} ({blas['architecture']})"
    scope = {"read": np.load}

scope.update(np=np, load_file=load_file)
for given in job["inputs"]:
    scope[given["name"]] = given["path"] if "file" in given else scope["read"](given["path"])

operation = eval("lambda: " + job["expression"], scope)


def time_batch(count):
    start = time.perf_counter()
    for _ in range(count):
        operation()
    return time.perf_counter() - start


def summarise(result):
    values = result.reshape(-1).astype(np.float64)
    count = min(job["samples"], values.size)
    return {
        "dtype": str(result.dtype),
        "shape": result.shape,
        "samples": [values[index * (values.size - 1) // max(count - 1, 1)] for index in range(count)],
        "sumOfSquares": (values * values).sum(),
    }


operation()
count = 1
while time_batch(count) < job["batchSeconds"]:
    count *= 2
seconds = [time_batch(count) / count for _ in range(job["batches"])]

result = summarise(np.asarray(operation()))
print(json.dumps({"version": version, "threads": threads, "seconds": seconds, "result": result}))
