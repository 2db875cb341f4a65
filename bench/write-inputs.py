"""Writes rows' inputs as files, which every contender then loads."""

import json
import os
import sys
import zlib

import gguf
import h5py
import hdf5plugin
import numpy as np
import zarr
from safetensors.numpy import save_file

random = np.random.default_rng(0)


def values_of(wanted, shape):
    values = random.integers(wanted["below"], size=shape) if "below" in wanted else random.standard_normal(shape)
    return values.astype(wanted["dtype"])


def save_frames(path, values, **filters):
    with h5py.File(path, "w") as file:
        file.create_dataset("a", data=values, chunks=(1, *values.shape[1:]), **filters)


def save_quantised(path, values, kind):
    writer = gguf.GGUFWriter(path, "llama")
    if kind == gguf.GGMLQuantizationType.Q4_K:
        # The package cannot make this type. Any bits will do, but for the two scales that start each block.
        blocks = random.integers(256, size=(values.size // 256, 144), dtype=np.uint8)
        blocks[:, :4] = np.float16([0.001, 0.001]).view(np.uint8)
    else:
        blocks = gguf.quantize(values, kind)
    writer.add_tensor("a", blocks.reshape(len(values), -1), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def save_repeated(wanted):
    """One frame many times over, since compressing so many would take minutes."""
    count, *frame = wanted["shape"]
    packed = zlib.compress(np.resize(values_of(wanted, frame[-1:]), frame).tobytes())
    with h5py.File(wanted["path"], "w") as file:
        frames = file.create_dataset("a", wanted["shape"], wanted["dtype"], chunks=(1, *frame), compression="gzip")
        for index in range(count):
            frames.id.write_direct_chunk((index, 0, 0), packed)


WRITERS = {
    "npy": np.save,
    "npz": lambda path, values: np.savez_compressed(path, a=values),
    "safetensors": lambda path, values: save_file({"a": values}, path),
    "csv": lambda path, values: np.savetxt(path, values, "%.17g", ","),
    "gzip.h5": lambda path, values: save_frames(path, values, compression="gzip", shuffle=True),
    "lzf.h5": lambda path, values: save_frames(path, values, compression="lzf", shuffle=True),
    "bitshuffle.h5": lambda path, values: save_frames(path, values, **hdf5plugin.Bitshuffle()),
    "zstd.zarr": lambda path, values: zarr.create_array(path, data=values, chunks=(64, 64, 64)),
    "blosc.zarr": lambda path, values: zarr.create_array(
        path, data=values, chunks=(8, 256, 256), compressors=zarr.codecs.BloscCodec(cname="lz4")
    ),
    "q8_0.gguf": lambda path, values: save_quantised(path, values, gguf.GGMLQuantizationType.Q8_0),
    "q4_k.gguf": lambda path, values: save_quantised(path, values, gguf.GGMLQuantizationType.Q4_K),
}

for wanted in json.loads(sys.argv[1]):
    if os.path.exists(wanted["path"]):
        continue
    if wanted.get("file") == "repeated.h5":
        save_repeated(wanted)
    else:
        WRITERS[wanted.get("file", "npy")](wanted["path"], values_of(wanted, wanted["shape"]))
