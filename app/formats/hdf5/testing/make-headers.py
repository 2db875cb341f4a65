# Writes headers-*.h5.gz: groups and headers in ways that h5py has no options for, so HDF5 is called directly.
import ctypes
import gzip
import pathlib
import tempfile

import h5py
from h5py import h5f, h5g, h5p

hdf5 = ctypes.CDLL(h5p.__file__)
handle = lambda properties: ctypes.c_int64(properties.id)


class ImageSettings(ctypes.Structure):
    _fields_ = [("version", ctypes.c_int), ("save", ctypes.c_bool), ("sizes", ctypes.c_bool), ("age", ctypes.c_int)]


def write(path, kind):
    creation, access, group = (h5p.create(each) for each in (h5p.FILE_CREATE, h5p.FILE_ACCESS, h5p.GROUP_CREATE))
    access.set_libver_bounds(h5f.LIBVER_LATEST, h5f.LIBVER_LATEST)
    if kind == "image":
        hdf5.H5Pset_mdc_image_config(handle(access), ctypes.byref(ImageSettings(1, True, False, -1)))
    if kind == "compressed":
        hdf5.H5Pset_deflate(handle(group), 6)
    if kind == "narrow":
        creation.set_sizes(4, 4)
    with h5py.File(h5f.create(path.encode(), h5f.ACC_TRUNC, creation, access)) as file:
        numbers = file.create_dataset("numbers", data=range(7), dtype="i2", chunks=(2,), maxshape=(None,))
        numbers.attrs["units"] = "volt"
        file.create_dataset("names", (2,), h5py.string_dtype(), fillvalue="none")[0] = "a"
        # A heap of one block, and one with tables inside its table and a name that is too long for any block.
        few, many = (h5py.Group(h5g.create(file.id, name, gcpl=group)) for name in (b"few", b"many"))
        few.update({f"link {index}": numbers for index in range(9)})
        count = 200 if kind == "compressed" else 3
        many.update({f"link {index}".ljust(3000): numbers for index in range(count)})
        many.update({"long".ljust(5000): numbers, **few})


with tempfile.TemporaryDirectory() as folder:
    for kind in ["image", "compressed", "narrow"]:
        write(f"{folder}/{kind}", kind)
        target = pathlib.Path(__file__).with_name(f"headers-{kind}.h5.gz")
        target.write_bytes(gzip.compress(pathlib.Path(folder, kind).read_bytes(), mtime=0))
