# Writes fixture.h5.gz, with the cases that h5wasm cannot write. Run it with h5py installed.
import gzip
import io
import pathlib

import h5py
import numpy as np

buffer = io.BytesIO()
with h5py.File(buffer, "w", userblock_size=512) as file:
    numbers = file.create_group("numbers")
    for code in "u1 i1 u2 i2 u4 i4 u8 i8 f2 f4 f8 c8 c16".split():
        for order, name in [("<", "little"), (">", "big")]:
            values = np.array([1, 2, 100]) * (1 + 2j if code[0] == "c" else 1)
            numbers[f"{np.dtype(code).name} {name}"] = values.astype(order + code)

    file["mask"] = [True, False, True]
    file["scalar"] = 2.5
    file["empty"] = np.zeros((0, 3), "f4")
    file["nothing"] = h5py.Empty("f4")
    file["colors"] = np.array([2, 0], h5py.enum_dtype({"red": 0, "blue": 2}, "i2"))
    file["long"] = (np.arange(40000) % 7).astype(">i2").reshape(200, 200)
    file.create_dataset("unwritten", (300, 300), "u1", fillvalue=7)
    grid = np.arange(35, dtype="i4").reshape(5, 7)
    file.create_dataset("gzip", data=grid, chunks=(2, 3), compression="gzip", shuffle=True, fletcher32=True)
    file.create_dataset("scaleoffset", data=grid, scaleoffset=0)
    file.create_dataset("szip", data=grid, compression="szip")

    file["title"] = "héllo"
    file["labels"] = np.array([[b"a", b"bc"], [b"", b"def"]])
    file.attrs.update(epoch=3, note="fine", names=["x", "y"], reference=numbers.ref)
    file.attrs[b"caf\xe9"] = 1
    file["title"].attrs["language"] = "fr"
    file["nothing"].attrs["why"] = "not measured"
    file["zero inside"] = np.bytes_(b"a\0b")
    file["latin"] = np.bytes_(b"caf\xe9")
    spaced = h5py.h5t.FORTRAN_S1.copy()
    spaced.set_size(4)
    file.create_dataset("spaced", data=np.bytes_(b"ab"), dtype=h5py.Datatype(spaced))
    file["packed"] = np.array([1, -9], "i2")
    file["packed"].attrs.update(scale_factor=2.0, _FillValue=np.int16(-9))
    file["packed"].dims[0].attach_scale(file["colors"])
    clash = file.create_group("clash")
    clash["__attributes__"] = 1
    clash.attrs["kept"] = "yes"
    file["mask"].attrs["scale"] = [0.5, 2]

    other = file.create_group("other")
    other["records"] = np.zeros(2, [("a", "i4"), ("b", "f8")])
    other["type"] = np.dtype("f4")
    other["dangling"] = h5py.SoftLink("/nowhere/at/all")
    other["circular"] = h5py.SoftLink("/other/circular")
    other["external"] = h5py.ExternalLink("neighbour.h5", "/x")
    other["indirect"] = h5py.SoftLink("/other/external")
    other.create_dataset("lzf", data=np.zeros(100), compression="lzf")
    other.create_dataset("outside", (4,), "u1", external=[("neighbour.h5", 0, 4)])
    other.create_dataset("vast", (2**20, 2**20), "f8", chunks=(1024, 1024))
    other.create_dataset("ragged", (2,), h5py.vlen_dtype("i4"))
    other[b"caf\xe9"] = 1
    layout = h5py.VirtualLayout((4,), "f4")
    layout[:] = h5py.VirtualSource("neighbour.h5", "x", (4,))
    other.create_virtual_dataset("virtual", layout)

    links = file.create_group("links")
    links["root"] = file["/"]
    links["hard"] = file["mask"]
    links["soft"] = h5py.SoftLink("/mask")
    links["__proto__"] = 1

pathlib.Path(__file__).with_name("fixture.h5.gz").write_bytes(gzip.compress(buffer.getvalue(), mtime=0))
