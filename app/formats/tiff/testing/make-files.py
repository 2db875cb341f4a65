"""Writes the TIFF files beside this script. Needs tifffile and imagecodecs, and tiffcp and gdal_translate on PATH."""

import os
import struct
import subprocess

import numpy as np
import tifffile

os.chdir(os.path.dirname(os.path.abspath(__file__)))


def ramp(shape, dtype="u2", below=251):
    """The tests work out the same numbers."""
    return (np.arange(np.prod(shape)) * 7 % below).reshape(shape).astype(dtype)


def write(name, data, **options):
    if "photometric" not in options and not options.get("imagej"):
        options["photometric"] = "minisblack"
    tifffile.imwrite(name, data, **options)


def rewrite(command, name, data):
    write("source.tif", data, metadata=None)
    subprocess.run([*command.split(), "source.tif", name], check=True)
    os.remove("source.tif")


write("stack.tif", ramp((2, 2, 3, 4)), metadata={"axes": "TQYX", "gain": float("nan")})
write("big-endian.tif", ramp((2, 5, 3), "c8"), byteorder=">", bigtiff=True, rowsperstrip=2)
write("lzw.tif", ramp((2, 5, 6), "i2"), compression="lzw", predictor=True, byteorder=">", rowsperstrip=2)
write("lzw-long.tif", ramp((300, 300), "u1"), compression="lzw")
write("floats.tif", ramp((5, 6, 3), "f4"), compression="zstd", predictor=True, photometric="rgb", byteorder=">")
write("tiles.tif", ramp((3, 18, 20), "u1"), compression="zlib", tile=(16, 16), photometric="rgb", planarconfig=2)
write("volume.tif", ramp((3, 4, 5), "u1"), compression="packbits", tile=(2, 16, 16), volumetric=True)
write("12-bit.tif", ramp((3, 5), "u2", 4096), bitspersample=12)
write("4-bit.tif", ramp((3, 5), "u1", 16), bitspersample=4, rowsperstrip=2)
write("lzma.tif", ramp((3, 5)), compression="lzma")
write("jpeg.tif", np.full((20, 18, 3), (200, 100, 50), "u1"), compression="jpeg", photometric="rgb", rowsperstrip=16)
rewrite("tiffcp -c packbits -f lsb2msb", "1-bit.tif", ramp((3, 11), "?", 2))
rewrite("gdal_translate -q -ot CInt16", "complex-integers.tif", ramp((3, 4)))
rewrite(
    "gdal_translate -q -a_srs EPSG:32633 -a_ullr 1000 5000 1320 4960 -a_nodata -9 -srcwin -16 0 32 2 "
    "-co SPARSE_OK=TRUE -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co COMPRESS=LZW",
    "geo.tif",
    ramp((2, 16), "i2"),
)

write(
    "imagej.tif",
    ramp((2, 3, 2, 4, 5)),
    imagej=True,
    truncate=True,
    byteorder=">",
    resolution=(4, 2),
    metadata={"axes": "TZCYX", "spacing": 2.5, "unit": "\\u00B5m", "finterval": 0.5},
)

with tifffile.TiffWriter("pyramid.ome.tif") as file:
    metadata = {"axes": "CYX", "PhysicalSizeX": 0.5, "Channel": {"Name": ["DAPI", "GFP"]}}
    file.write(ramp((2, 4, 6)), subifds=1, metadata=metadata)
    file.write(ramp((2, 2, 3)), photometric="minisblack", subfiletype=1)
    file.write(ramp((2, 3, 2, 2), "u1"), photometric="minisblack", metadata={"axes": "THYX"})

with tifffile.TiffWriter("mixed.tif") as file:
    for page in (ramp((2, 4, 6))[0], ramp((5, 5), "f4"), ramp((2, 4, 6))[1]):
        file.write(page, metadata=None)

with tifffile.TiffWriter("frames.tif") as file:
    for page in ramp((3, 2, 2)):
        file.write(page)


def ome(planes, uuid=""):
    return (
        f'<?xml version="1.0"?><OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06" {uuid}><Image>'
        '<Pixels DimensionOrder="XYZCT" Type="uint16" SizeX="3" SizeY="2" SizeZ="2" SizeC="2" SizeT="1">'
        f"{planes}</Pixels></Image></OME>"
    )


whole = ramp((2, 2, 2, 3))
order = [(1, 0), (0, 0), (0, 1)]
planes = "".join(f'<TiffData IFD="{n}" FirstC="{c}" FirstZ="{z}"/>' for n, (c, z) in enumerate(order))
write("shuffled.ome.tif", np.stack([whole[index] for index in order]), description=ome(planes), metadata=None)
planes = "".join(f'<TiffData FirstC="{c}"><UUID FileName="set-{c}.ome.tif">{c}</UUID></TiffData>' for c in (0, 1))
for c in (0, 1):
    write(f"set-{c}.ome.tif", whole[c], description=ome(planes, f'UUID="{c}"'), metadata=None)

# No library writes the microscopes' own files, so their records are put together here.
record = bytearray(120)
struct.pack_into("<7i", record, 0, 0x400494C, len(record), 3, 2, 2, 3, 2)
struct.pack_into("<3d", record, 40, 1e-6, 1e-6, 4e-6)
struct.pack_into("<H", record, 88, 6)
with tifffile.TiffWriter("zeiss.lsm") as file:
    for number, page in enumerate(ramp((4, 3, 2, 3), "u1")):
        tags = [(34412, 1, len(record), bytes(record), True)] if number == 0 else []
        file.write(page, photometric="rgb", planarconfig=2, metadata=None, extratags=tags)
        file.write(page[:, :1, :1], photometric="rgb", planarconfig=2, metadata=None, subfiletype=1)

write("metamorph.stk", ramp((3, 2, 4)), truncate=True, extratags=[(33629, 5, 3, [1] * 6, True)])
with open("metamorph.stk", "r+b") as file:
    data = file.read()
    file.seek(data.index(b'{"shape"'))
    file.write(b"planes: ")

settings = b"SI.hChannels.channelSave = [1;2]\nSI.hStackManager.framesPerSlice = Inf\n\0"
with open("scanimage.tif", "wb") as file:
    with tifffile.TiffWriter(file, bigtiff=True) as writer:
        writer.filehandle.write(struct.pack("<4I", 0x07030301, 3, len(settings), 0) + settings)
        for page in ramp((4, 2, 3), "i2"):
            writer.write(page, metadata=None, software="SI.LINE_FORMAT_VERSION = 1")

write("indica.tif", ramp((3, 4), "f4").view("u4"), software="IndicaLabsImageWriter v1.2.1", metadata=None)
