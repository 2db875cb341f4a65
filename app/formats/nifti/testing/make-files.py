"""Writes the NIfTI files beside this script, and what nibabel reads from them. Needs nibabel."""

import json
import os

import nibabel as nib
import numpy as np

os.chdir(os.path.dirname(os.path.abspath(__file__)))
AFFINE = np.array([[0, 2, 0, 5], [-3, 0, 0, 6], [0, 0, -4, 7], [0, 0, 0, 1.0]])
expected = {}


def ramp(shape, dtype):
    return np.arange(np.prod(shape)).reshape(shape).astype(dtype)


def make(kind, data, order="<", affine=AFFINE):
    return kind(data, affine, kind.header_class(endianness=order), dtype=data.dtype)


def save(name, image):
    nib.save(image, name)
    image = nib.load(name)
    values = np.asarray(image.dataobj)
    if values.dtype.names:
        values = np.stack([values[channel] for channel in values.dtype.names], -1)
    parts = np.stack([values.real, values.imag], -1) if values.dtype.kind == "c" else values
    expected[name] = {"dtype": values.dtype.name, "shape": values.shape, "values": parts.ravel().tolist()}
    if isinstance(image, nib.Nifti1Pair):
        expected[name]["affine"] = image.affine.ravel().tolist()


image = make(nib.Nifti1Image, ramp((2, 3, 2, 2), "i2"), ">")
image.header.set_slope_inter(0.5, -3)
image.header.set_zooms((3, 2, 4, 1.5))
image.header.set_xyzt_units("mm", "sec")
image.header["descrip"] = b"a ramp"
image.header.extensions.append(nib.nifti1.Nifti1Extension("comment", b"hello"))
save("scaled.nii", image)

image = make(nib.Nifti2Image, ramp((2, 3, 2), "f4"), ">", None)
image.header.set_qform(AFFINE, 1)
save("qform.nii.gz", image)

image = make(nib.Nifti1Image, ramp((4, 3), "u1"), affine=None)
image.header.set_zooms((2, 3))
save("unplaced.nii", image)

image = make(nib.Nifti1Image, ramp((2, 2), "c8") * (1 + 2j))
image.header.set_slope_inter(2, 1)
save("complex.nii", image)

save("rgb.nii", make(nib.Nifti1Image, ramp((2, 2, 2, 3), "u1").view([(name, "u1") for name in "RGB"])[..., 0]))
save("pair.hdr", make(nib.Nifti1Pair, ramp((2, 3, 2), "u2")))
image = make(nib.Nifti2Pair, ramp((2, 3), "i4"))
image.header.extensions.append(nib.nifti1.Nifti1Extension("ignore", b"\xff\0\1"))
save("packed.img.gz", image)

image = nib.Spm2AnalyzeImage(ramp((2, 3, 2), "f4") / 4, None)
image.set_data_dtype("u1")
save("analyze.img", image)

axes = (nib.cifti2.SeriesAxis(0, 1, 2), nib.cifti2.ScalarAxis(["a", "b", "c"]))
save("cifti.nii", nib.Cifti2Image(ramp((2, 3), "f4"), axes))

with open("expected.json", "w") as file:
    json.dump(expected, file)
