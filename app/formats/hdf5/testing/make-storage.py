# Writes the files of each filter, index of chunks, record and link. Run it with h5py and hdf5plugin installed.
import ctypes
import gzip
import os
import pathlib
import tempfile

import h5py
import hdf5plugin
import numpy as np

here = pathlib.Path(__file__).resolve().parent
library = ctypes.CDLL(h5py.h5p.__file__)


def counting(shape, dtype):
    return (np.arange(np.prod(shape)) % 23).reshape(shape).astype(dtype)


def low_level(group, name, datatype, shape, configure):
    properties = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    configure(properties)
    space = h5py.h5s.create_simple(shape)
    h5py.Dataset(h5py.h5d.create(group.id, name.encode(), datatype, space, properties))[...] = counting(shape, "i4")


def filters(file):
    group = file.create_group("filters")
    for name, options in {
        "gzip": dict(compression="gzip", shuffle=True, fletcher32=True),
        "lzf": dict(compression="lzf"),
        "zstd": hdf5plugin.Zstd(),
        "blosc": hdf5plugin.Blosc(),
        "lz4": hdf5plugin.LZ4(nbytes=400),
        "bitshuffle": hdf5plugin.Bitshuffle(nelems=64, cname="none"),
        "bitshuffle lz4": hdf5plugin.Bitshuffle(nelems=64),
        "bitshuffle zstd": hdf5plugin.Bitshuffle(cname="zstd"),
        "szip": dict(compression="szip"),
        "scaleoffset": dict(scaleoffset=0, fillvalue=7),
    }.items():
        group.create_dataset(name, data=counting((12, 46), ">i4"), chunks=(7, 45), **options)
    group.create_dataset("scaled floats", data=counting((12, 46), "f4"), scaleoffset=2)
    group.create_dataset("szip of words", data=counting((12, 46), ">i2"), compression="szip", compression_opts=("ec", 4))
    narrow = h5py.h5t.STD_I32BE.copy()
    narrow.set_precision(7)
    narrow.set_offset(3)
    low_level(group, "nbit", narrow, (12, 46), lambda each: (each.set_chunk((7, 45)), each.set_filter(5, 0)))
    file.create_dataset("bzip2", data=counting((100,), "i4"), **hdf5plugin.BZip2())
    skipping = file.create_dataset("skipping", data=counting((8,), "i2"), chunks=(4,), compression="gzip", shuffle=True)
    skipping.id.write_direct_chunk((4,), gzip.zlib.compress(np.int16([4, 5, 6, 7]).tobytes()), filter_mask=1)


def indexes(file):
    whole, sparse = file.create_group("whole"), file.create_group("sparse")
    for name, (chunks, maxshape) in {
        "single": ((9, 10), None),
        "fixed": ((2, 3), (12, 20)),
        "extensible": ((2, 3), (11, None)),
        "tree": ((1, 1), (None, None)),
    }.items():
        for filter in [None, "gzip"]:
            options = dict(chunks=chunks, maxshape=maxshape, compression=filter)
            whole.create_dataset(f"{name} {filter}", data=counting((9, 10), "u1"), **options)
    early = lambda each: (each.set_chunk((2, 3)), each.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY))
    low_level(whole, "implicit", h5py.h5t.STD_U8LE, (9, 10), early)
    low_level(whole, "compact", h5py.h5t.STD_I16BE, (9, 10), lambda each: each.set_layout(h5py.h5d.COMPACT))
    plain_edges = lambda each: (
        each.set_chunk((4, 4)),
        each.set_deflate(1),
        library.H5Pset_chunk_opts(ctypes.c_int64(each.id), 2),
    )
    low_level(whole, "plain edges", h5py.h5t.STD_I16BE, (9, 10), plain_edges)
    for name, maxshape in {"fixed": None, "extensible": (None,)}.items():
        paged = sparse.create_dataset(name, (140000,), ">i2", chunks=(1,), maxshape=maxshape, fillvalue=-2)
        paged[[3, 300, 139999]] = [1, 2, 3]
    file.create_dataset("volume", (2**14, 2**10, 2**10), "f4", chunks=(1, 256, 256), compression="gzip")[9000, 5, 6] = 1
    file.create_dataset("unallocated", (2**17, 2**17), ">f4", fillvalue=2.5)


def records(file):
    kind = h5py.enum_dtype({"up": 1, "down": -1}, ">i2")
    fields = [("step", ">i4"), ("name", "S3"), ("at", "f4", (2,)), ("inner", [("ok", "?"), ("kind", kind)])]
    rows = np.array([(n, b"ab"[:n], (n, n / 2), (n % 2, 1 - 2 * (n % 2))) for n in range(3)], fields)
    file["records"] = rows
    file.create_dataset("packed records", data=rows, chunks=(2,), compression="gzip", shuffle=True)
    file.create_dataset("filled records", (3,), rows.dtype, chunks=(1,), fillvalue=rows[1])[::2] = rows[::2]
    file["notes"] = np.array([(1, "é")], [("id", "u1"), ("text", h5py.string_dtype())])
    file.create_dataset("arrays", (3,), np.dtype((">i2", (2,))), compression="lzf")[...] = counting((3, 2), "i2")
    file["image"] = counting((2, 3, 1), "u1")
    file["image"].attrs["units"] = "K"
    file["x"] = [0.5, 1.5, 2.5]
    file["x"].make_scale("across")
    file["image"].dims[1].attach_scale(file["x"])
    file["image"].dims[0].label = "down"


def master(file):
    sources = [h5py.VirtualSource(f"part-{n}.h5", "data", (2, 3)) for n in range(2)]
    for name, shape, dtype, places in [
        ("stacked", (5, 3), "u1", [(np.s_[:2], sources[0]), (np.s_[2:4], sources[1])]),
        ("interleaved", (4, 3), "f4", [(np.s_[::2], sources[0]), (np.s_[1::2], sources[1])]),
        ("picked", (2,), "u1", [(np.s_[:], sources[1][1, ::2])]),
        ("through a link", (6,), "u1", [(np.s_[:], h5py.VirtualSource(".", "link", (2, 3)))]),
        ("itself", (2,), "u1", [(np.s_[:], h5py.VirtualSource(".", "itself", (2,)))]),
    ]:
        layout = h5py.VirtualLayout(shape, dtype)
        for place, source in places:
            layout[place] = source
        file.create_virtual_dataset(name, layout, fillvalue=99)
    file["link"] = h5py.ExternalLink("part-1.h5", "/data")
    file["moved"] = h5py.ExternalLink("/a/folder/that/is/gone/part-0.h5", "/data")
    file["outside"] = h5py.ExternalLink("../part-0.h5", "/data")


def write(name, libver, *fillers):
    with h5py.File(name, "w", libver=libver, userblock_size=512) as file:
        for fill in fillers:
            fill(file)
    (here / f"{name}.gz").write_bytes(gzip.compress(pathlib.Path(name).read_bytes(), mtime=0))


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    write("filters.h5", "latest", filters)
    for age, libver in [("old", "earliest"), ("new", "latest")]:
        write(f"indexes-{age}.h5", libver, indexes)
        write(f"records-{age}.h5", libver, records)
        write(f"master-{age}.h5", libver, master)
