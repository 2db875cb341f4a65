# Writes fixture.nc.gz. Run it with netCDF4 installed.
import gzip
import pathlib
import tempfile

import netCDF4
import numpy as np

with tempfile.TemporaryDirectory() as folder:
    path = pathlib.Path(folder, "fixture.nc")
    with netCDF4.Dataset(path, "w") as file:
        for name, length in dict(time=None, x=3, y=2, letters=8).items():
            file.createDimension(name, length)
        file.setncatts(dict(title="Größe", version=np.int32(2), blank="", none=np.array([], "f4")))

        def add(name, dtype, values, dimensions=("x",), fill=None, group=file, **attributes):
            variable = group.createVariable(name, dtype, dimensions, fill_value=fill)
            variable.set_auto_maskandscale(False)
            variable[: len(values)] = np.array(values, dtype)
            variable.setncatts(attributes)

        f4, i1, i2 = np.float32, np.int8, np.int16
        add("packed", "i2", [2, -1, 4], fill=-1, scale_factor=f4(0.5), add_offset=f4(10), units="K")
        add("packed in double", "i2", [2, 3, 4], scale_factor=0.1)
        add("packed int32", "i4", [2, 3, 2**30 + 1], add_offset=f4(0.5))
        add("neutral", "i2", [1, 2, 3], scale_factor=f4(1))
        add("whole", "i2", [1, 2, 3], fill=-1)
        add("default fill", "f4", [1, 2])
        add("filled byte", "u1", [1, 255, 3])
        add("unfilled byte", "u1", [1, 255, 3], fill=False)
        add("markers", "i4", [1, 2, 3], missing_value=np.int32([1, 3]))
        add("range", "i2", [1, 5, 9], valid_range=i2([2, 8]), valid_min=i2(6), scale_factor=f4(10))
        add("bounds", "f8", [1, 5, 9], valid_min=2.0, valid_max=8.0)
        add("unsigned", "i1", [-56, -127, 1], _Unsigned="true")
        add("unsigned with gaps", "i1", [-56, -1, -2], fill=-1, _Unsigned="true", valid_max=i1(-3))
        add("signed", "i1", [-56, 0, 1], _Unsigned="false")
        add("uint64", "u8", [1, 2**63], valid_min=np.uint64(2))
        add("unfit marker", "i2", [1, 2, 3], missing_value=1.5)
        add("exact", "i8", [2**60 + 1, 2, 3], fill=-1)
        add("inexact", "i8", [2**60 + 1, 2], fill=-1)

        add("time", "f8", [10], ("time",))
        add("short", "i2", [[1, 2]], ("time", "y"))
        add("x", "i4", [7, 8], ("y",))
        add("y", "i2", [[1], [2]], ("y", "time"))
        inner = file.createGroup("inner")
        inner.createDimension("x", 1)
        add("longest", "f4", [[1], [2], [3]], ("time", "x"), group=inner)

        names = np.frombuffer("größe".encode().ljust(8, b"\0"), "S1")
        add("names", "S1", [names], ("time", "letters"))
        add("latin", "S1", np.frombuffer(b"caf\xe9", "S1"), ("letters",), _Encoding="latin-1", note="n")
        file.createVariable("strings", str, ("time",))[0] = "é"
        sky = file.createEnumType("u1", "sky", dict(clear=0, rain=1, unknown=9))
        file.createVariable("weather", sky, ("x",), fill_value=9)[:2] = [0, 1]
    pathlib.Path(__file__).with_name("fixture.nc.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
