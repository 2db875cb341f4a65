# Writes files.zip: the same variables in each kind of NetCDF file. Run it with netCDF4 installed.
import pathlib
import tempfile
import zipfile

import netCDF4
import numpy as np

KINDS = dict(classic="NETCDF3_CLASSIC", offset="NETCDF3_64BIT_OFFSET", cdf5="NETCDF3_64BIT_DATA", hdf5="NETCDF4")


def add(file, name, dtype, values, dimensions=("x",), fill=None, **attributes):
    variable = file.createVariable(name, dtype, dimensions, fill_value=fill)
    variable.set_auto_maskandscale(False)
    variable[slice(len(values)) if dimensions else ...] = np.array(values, dtype)
    variable.setncatts(attributes)


def mixed(file):
    for name, length in dict(time=None, x=3, letters=5).items():
        file.createDimension(name, length)
    file.setncatts(dict(title="Größe", version=np.int32(2), bounds=[0.5, 2], blank="", __dimensions__="own"))
    add(file, "x", "f4", [10, 20, 30], units="km")
    add(file, "lone", "i2", [7], ())
    add(file, "unsigned", "i1", [-56, 0, 1], _Unsigned="true")
    add(file, "markers", "i4", [1, 9, 12], missing_value=np.arange(10, dtype="i4"))
    add(file, "time", "f8", [0.5, 1.5], ("time",))
    packing = dict(scale_factor=np.float32(0.5), add_offset=np.float32(10), units="K")
    add(file, "packed", "i2", [[2, -1, 4], [6, 8, 10]], ("time", "x"), fill=-1, **packing)
    add(file, "flags", "i1", [[1, 2, 3], [4, 5, 6]], ("time", "x"))
    add(file, "partly", "i4", [5], ("time",))
    letters = np.frombuffer(b"caf\xe9\0", "S1")
    add(file, "names", "S1", [letters], ("time", "letters"), _Encoding="latin-1")
    add(file, "word", "S1", np.frombuffer(b"hello", "S1"), ("letters",), note="n")


def write(name, kind, fill):
    with netCDF4.Dataset(pathlib.Path(folder, name), "w", format=kind) as file:
        fill(file)


def lone(file):
    file.createDimension("time", None)
    file.createDimension("x", 3)
    add(file, "v", "i1", np.arange(9).reshape(3, 3), ("time", "x"))


def wide(file):
    file.createDimension("x", 2)
    for dtype in ["u1", "u2", "u4", "i8", "u8"]:
        add(file, dtype, dtype, [1, np.iinfo(dtype).max - 2], step=np.array(3, dtype))


with tempfile.TemporaryDirectory() as folder:
    for name, kind in KINDS.items():
        write(f"{name}.nc", kind, mixed)
    write("lone.nc", KINDS["classic"], lone)
    write("wide.nc", KINDS["cdf5"], wide)
    with zipfile.ZipFile(pathlib.Path(__file__).with_name("files.zip"), "w") as archive:
        for path in sorted(pathlib.Path(folder).iterdir()):
            archive.writestr(zipfile.ZipInfo(path.name), path.read_bytes(), zipfile.ZIP_DEFLATED)
