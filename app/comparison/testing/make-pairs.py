# Writes pairs.zip: pairs of files, NAME.A.EXT and NAME.B.EXT, that load alike although they are stored differently.
# Run it with h5py, netCDF4, Pillow and PyTorch installed.
import pathlib
import tempfile
import zipfile

import h5py
import netCDF4
import numpy as np
import torch
from PIL import Image


def variable(file, values, fill_value=None, **attributes):
    file.createDimension("x", len(values))
    created = file.createVariable("v", "i2", "x", fill_value=fill_value)
    created.set_auto_maskandscale(False)
    created.setncatts(attributes)
    created[:] = values


def scales(file, order, names="abx"):
    for name in names:
        file[name] = np.ones((2, 2) if name == "x" else 2)
    for name, dim in zip("ab", order):
        file[name].make_scale()
        file["x"].dims[dim].attach_scale(file[name])


def reference(file, target):
    file["a"], file["b"] = [1], [1]
    file["to"] = np.array([file[target].ref], h5py.ref_dtype)


NETCDF = {
    "valid": lambda file, b: variable(file, [1, 50 + b], valid_max=np.int16(10)),
    "marker": lambda file, b: variable(file, [1, -1 - b], -1, missing_value=np.int16(-2)),
    "rounded": lambda file, b: variable(file, [b], scale_factor=np.float32(1), add_offset=np.float32(1e9)),
}
HDF5 = {
    "empty": lambda file, b: file.create_dataset("x", data=h5py.Empty(["f4", "i2"][b])),
    "empty-attribute": lambda file, b: file.attrs.create("x", h5py.Empty(["f4", "i2"][b])),
    "empty-texts": lambda file, b: file.create_dataset("x", (0, 2 + b), "S1"),
    "maxshape": lambda file, b: file.create_dataset("x", data=[1], maxshape=[(2,), (None,)][b]),
    "fillvalue": lambda file, b: file.create_dataset("x", data=[1], fillvalue=1 + b),
    "scales": lambda file, b: scales(file, [b, 1 - b]),
    "reference": lambda file, b: reference(file, "ab"[b]),
    "moved-scales": lambda file, b: scales(file, [0, 1], ["abx", "xba"][b]),
    "packing": lambda file, b: file.create_dataset(
        "x", data=[1], dtype="<>"[b] + "i4", fillvalue=7, compression=[None, "gzip"][b]
    ),
}

with tempfile.TemporaryDirectory() as folder:
    for b, side in enumerate("AB"):
        for cases, extension, opened in [(NETCDF, "nc", netCDF4.Dataset), (HDF5, "h5", h5py.File)]:
            for name, write in cases.items():
                with opened(f"{folder}/{name}.{side}.{extension}", "w") as file:
                    write(file, b)
        path = f"{folder}/empty-char.{side}.mat"
        with h5py.File(path, "w", userblock_size=512) as file:
            file["x"] = np.array([b, 0], "u8")
            file["x"].attrs.update(MATLAB_class=np.bytes_("char"), MATLAB_empty=np.uint8(1))
        with open(path, "r+b") as file:
            file.write(b"MATLAB 7.3 MAT-file")
        Image.new("CMYK", (8, 8), (100 * b, 0, 0, 255)).save(f"{folder}/cmyk.{side}.jpg")
        Image.new("1L"[b], (8, 8), 255).save(f"{folder}/depth.{side}.png")
        torch.save({"w": torch.ones(1), "x": np.empty((0, 2 + b), "U1")}, f"{folder}/empty-texts.{side}.pt")
    with zipfile.ZipFile(pathlib.Path(__file__).with_name("pairs.zip"), "w") as archive:
        for file in sorted(pathlib.Path(folder).iterdir()):
            archive.writestr(zipfile.ZipInfo(file.name), file.read_bytes(), zipfile.ZIP_DEFLATED)
