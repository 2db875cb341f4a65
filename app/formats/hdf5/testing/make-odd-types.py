# Writes odd-types-*.h5.gz: numbers in unusual bits, under each way that HDF5 has of storing a datatype.
# Run it with h5py and h5repack installed.
import gzip
import pathlib
import subprocess
import tempfile

import h5py
import numpy as np
from h5py import h5a, h5d, h5p, h5s, h5t


def integer(base, size, precision, offset):
    datatype = base.copy()
    datatype.set_size(size)
    datatype.set_precision(precision)
    datatype.set_offset(offset)
    return datatype


def floating(size, exponent, mantissa, offset=0, bias=None):
    datatype = h5t.IEEE_F64LE.copy()
    datatype.set_fields(offset + mantissa + exponent, offset + mantissa, exponent, offset, mantissa)
    datatype.set_offset(offset)
    datatype.set_precision(1 + exponent + mantissa)
    datatype.set_size(size)
    datatype.set_ebias(bias or 2 ** (exponent - 1) - 1)
    return datatype


FLOATS = [100, -0.375, np.inf, np.nan]
CASES = {
    "signed 12": (integer(h5t.STD_I16LE, 2, 12, 0), [-5, 2047, -2048]),
    "shifted 12": (integer(h5t.STD_U16LE, 2, 12, 3), [5, 4095, 0]),
    "signed 24": (integer(h5t.STD_I32LE, 3, 24, 0), [-5, 2**23 - 1]),
    "signed 60": (integer(h5t.STD_I64LE, 8, 60, 2), [-5, 2**59 - 1]),
    "bfloat16": (floating(2, 8, 7), FLOATS),
    "float8": (floating(1, 5, 2), [96, -0.375]),
    "float 20": (floating(4, 6, 13, offset=7), [*FLOATS, 2.0**-40]),
    "float 48": (floating(6, 11, 36), [*FLOATS, 2.0**900]),
    "rebiased": (floating(4, 8, 23, bias=120), FLOATS),
}


def write(path, **options):
    with h5py.File(path, "w", **options) as file:
        # So many attributes leave the header of a new file for a heap.
        crowded = file.create_group("crowded")
        for order, ending in [(h5t.ORDER_LE, "little"), (h5t.ORDER_BE, "big")]:
            group = file.create_group(ending)
            for name, (original, values) in CASES.items():
                datatype, values = original.copy(), np.array(values)
                datatype.set_order(order)
                space = h5s.create_simple(values.shape)
                layout = h5p.create(h5p.DATASET_CREATE)
                if name == "signed 12":
                    layout.set_chunk((2,))
                    layout.set_filter(h5py.h5z.FILTER_NBIT, 0, ())
                if name == "bfloat16":
                    datatype.commit(file.id, f"{ending} type".encode())
                dataset = h5d.create(group.id, name.encode(), datatype, space, layout)
                dataset.write(h5s.ALL, h5s.ALL, values)
                h5a.create(dataset, b"copy", datatype, space).write(values)
                h5a.create(crowded.id, f"{ending} {name}".encode(), datatype, space).write(values)
        # Enough for a tree of two levels and a heap of many blocks, with one attribute too large for any.
        crowded.attrs.update({f"filler {index}": np.full(50, index, "u1") for index in range(40)})
        crowded.attrs["huge"] = np.full(5000, 7, "u1")
        file.create_dataset("long", data=np.arange(40000) % 7 - 3, dtype=h5py.Datatype(CASES["signed 12"][0]))
        tiny = floating(1, 2, 1)
        h5d.create(file.id, b"float4", tiny, h5s.create_simple((3,))).write(
            h5s.ALL, h5s.ALL, np.array([1, 7, 14], "u1"), tiny
        )
        file["extended"] = np.ones(2, np.longdouble)


with tempfile.TemporaryDirectory() as folder:
    write(f"{folder}/old")
    write(f"{folder}/new", libver="latest", track_order=True, userblock_size=512)
    sharing = ["--low=1", "--high=2", "--ssize=4:dtype", "--ssize=4:attr"]
    subprocess.run(["h5repack", *sharing, f"{folder}/old", f"{folder}/shared"], check=True)
    for file in pathlib.Path(folder).iterdir():
        target = pathlib.Path(__file__).with_name(f"odd-types-{file.name}.h5.gz")
        target.write_bytes(gzip.compress(file.read_bytes(), mtime=0))
