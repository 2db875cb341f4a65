# Writes fixture.mat.gz in the layout of MATLAB's `save -v7.3`. Run it with h5py installed.
import gzip
import io
import itertools
import pathlib

import h5py
import numpy as np

buffer = io.BytesIO()
with h5py.File(buffer, "w", userblock_size=512) as file:
    contents = file.create_group("#refs#")
    names = map(str, itertools.count())

    def marked(item, kind, **attributes):
        if kind:
            item.attrs["MATLAB_class"] = np.bytes_(kind)
        item.attrs.update({f"MATLAB_{name}": value for name, value in attributes.items()})
        return item

    def array(name, kind, values, dtype="f8", group=file, **attributes):
        return marked(group.create_dataset(name, data=np.array(values, dtype).T), kind, **attributes)

    def text(name, *rows, group=file):
        codes = [np.frombuffer(row.encode("utf-16le"), "u2") for row in rows]
        return array(name, "char", codes, "u2", group, int_decode=2)

    def number(value):
        return array(next(names), "double", [[value]], group=contents).ref

    def struct(name, *fields):
        group = marked(file.create_group(name), "struct")
        letters = np.array([np.array(list(field), "S1") for field in fields], object)
        group.attrs.create("MATLAB_fields", letters, dtype=h5py.vlen_dtype("S1"))
        return group

    def sparse(name, kind, rows, jc, ir=None, data=None):
        group = marked(file.create_group(name), kind, sparse=np.uint64(rows))
        group["jc"] = np.uint64(jc)
        if ir:
            group["ir"], group["data"] = np.uint64(ir), data

    array("matrix", "double", [[1, 2, 3], [4, 5, 6]])
    array("cube", "int16", np.arange(24).reshape(2, 3, 4), "i2")
    array("mask", "logical", [[1, 0]], "u1", int_decode=1)
    array("wave", "single", [[(1, 2)], [(3, 4)]], [("real", "f4"), ("imag", "f4")])
    array("samples", "int16", [[(1, -2)]], [("real", "i2"), ("imag", "i2")])
    for name, kind, shape in [("none", "int8", [5, 0, 7]), ("blank", "char", [0, 0]), ("no cells", "cell", [0, 3])]:
        array(name, kind, shape, "u8", empty=1)
    array("from python", "double", [3, 0], "u8", empty=1).attrs["Python.Shape"] = np.uint64([0, 3])
    text("label", "größe 😀").attrs["MATLAB_global"] = np.uint8(1)
    text("rows", "ab", "cd", "e ")

    empty = array(next(names), "canonical empty", [0, 0], "u8", contents, empty=1).ref
    inner = array(next(names), "cell", [[number(9)]], h5py.ref_dtype, contents).ref
    word = text(next(names), "hi", group=contents).ref
    array("cells", "cell", [[number(1), word, empty], [number(4), number(5), inner]], h5py.ref_dtype)

    trial = struct("trial", "size", "label")
    array("size", "double", [[1, 2]], group=trial)
    text("label", "run", group=trial)
    trials = struct("trials", "z", "age")
    for field, first in [("z", 1), ("age", 5)]:
        references = [[number(first), number(first + 1)], [number(first + 2), number(first + 3)]]
        array(field, None, references, h5py.ref_dtype, trials)

    sparse("few", "double", 2, [0, 1, 1, 3], [1, 0, 1], [5.0, 6.0, 7.0])
    sparse("few flags", "logical", 2, [0, 1], [1], np.uint8([1]))
    sparse("zeros", "double", 1, [0, 0, 0])
    sparse("vast", "double", 10**9, [0, 1], [7], [5.0])
    sparse("broken", "double", 2, [0, 1], [2], [5.0])
    array("when", "datetime", [[0xDD000000, 2, 1, 1, 1, 1]], "u4", object_decode=3)
    file.create_group("#subsystem#")

header = b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM"
pathlib.Path(__file__).with_name("fixture.mat.gz").write_bytes(gzip.compress(header + buffer.getvalue()[128:], mtime=0))
