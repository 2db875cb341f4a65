"""Writes stores.json.br: the files of some Zarr stores, and what zarr-python reads from each array.

It needs zarr 3, numcodecs and xarray. An argument names a folder in which the stores are left.
"""

import json
import subprocess
import sys
import tempfile
import warnings
import zipfile
from pathlib import Path

import numcodecs as nc
import numpy as np
import xarray as xr
import zarr
from zarr import codecs as zc
from zarr.codecs import numcodecs as zn

warnings.simplefilter("ignore")
folder = Path(sys.argv[1] if len(sys.argv) > 1 else tempfile.mkdtemp())
SHAPE, CHUNKS = (3, 5, 4), (2, 2, 3)
NUMBERS = "b1 u1 u2 u4 u8 i1 i2 i4 i8 f2 f4 f8 c8 c16".split()


def add(group, name, dtype="<f4", shape=SHAPE, chunks=CHUNKS, values=None, **options):
    """Leaves the last step of the first dimension unwritten, unless it is given values."""
    options.setdefault("compressors", None)
    array = group.create_array(name, shape=shape, chunks=chunks, dtype=dtype, **options)
    if values is not None:
        array[...] = values
        return
    steps = np.arange(np.prod(shape)).reshape(shape)
    kind = np.dtype(dtype).kind
    values = {"b": steps % 3 == 0, "c": steps - 2j * steps, "f": steps * 1.37 - 20}.get(kind, steps * 2 + 1)
    array[:-1] = values[:-1].astype(dtype)


def add_both(group, version):
    for code in NUMBERS:
        add(group, code, "<" + code, (3, 2), (2, 2), fill_value=1)
        big = {"serializer": zc.BytesCodec(endian="big")} if version == 3 else {}
        add(group, code + "-big", ">" + code, (3, 2), (2, 2), fill_value=1, **big)
    fills = [("f4", np.nan), ("f2", -np.inf), ("f8", -0.0), ("u8", 2**64 - 1), ("i8", 1 - 2**63)]
    for number, (code, fill) in enumerate(fills + [("c8", complex(np.inf, -2)), ("i2", None)]):
        add(group, f"fill-{number}", code, (3,), (2,), fill_value=fill)
    add(group, "scalar", shape=(), chunks=(), values=2.5)
    group.create_array("unwritten-scalar", shape=(), dtype="i4", fill_value=7)
    group.create_array("empty", shape=(0, 3), chunks=(1, 3), dtype="f4")
    words = np.array([["a", "Tromsø", ""], ["😀", "long" * 2000, "z"]], dtype=object)
    turned = {"order": "F"} if version == 2 else {"filters": [zc.TransposeCodec(order=(1, 0))]}
    add(group, "texts", str, (2, 3), (2, 2), words, compressors="auto")
    add(group, "text", str, (), (), "alone", attributes={"language": "en"})
    add(group, "fixed-texts", "<U6", (2, 3), (2, 2), words.astype("<U6"), **turned)
    for name, dtype, fill in [("some-texts", str, "?"), ("some-fixed", ">U2", "né"), ("some-bytes", "S3", b"no")]:
        group.create_array(name, shape=(3,), chunks=(2,), dtype=dtype, fill_value=fill)[:2] = ["a", "bc"]
    group.create_array("dates", shape=(3,), chunks=(2,), dtype="<M8[s]")[:2] = ["2020-01-02", "1969-12-31"]
    record = np.dtype([("id", "<i2"), ("mass", "<f4")])
    add(group, "records", record, (3,), (2,), np.array([(1, 0.5), (2, 1.5), (3, 2.5)], record))
    add(group.create_group("inner", attributes={"big": 2**63, "none": float("nan")}), "x")


two = zarr.create_group(folder / "v2.zarr", zarr_format=2)
add_both(two, 2)
add(two, "fortran", order="F", compressors=nc.Zlib())
add(two, "nested", chunk_key_encoding={"name": "v2", "separator": "/"})
SMALL = {"shape": (3, 7), "chunks": (2, 7)}
for name in ["blosclz", "lz4", "lz4hc", "zlib", "zstd"]:
    add(two, "blosc-" + name, "u2", (3, 70), (2, 70), compressors=nc.Blosc(name, shuffle=len(name) % 3))
for codec in [nc.Zstd(), nc.GZip(), nc.Zlib(), nc.LZ4(), nc.CRC32C(), nc.CRC32(), nc.Adler32("end"), nc.Fletcher32()]:
    add(two, codec.codec_id, compressors=codec, **SMALL)
for name, dtype, filters in [
    ("lookup3", "u2", [nc.JenkinsLookup3()]),
    ("shuffle", "f8", [nc.Shuffle(8)]),
    ("delta", "<i4", [nc.Delta("<i4", "i1")]),
    ("delta-big", ">i4", [nc.Delta(">i4", ">i2"), nc.Shuffle(2)]),
    ("delta-float", "<f8", [nc.Delta("<f8", "<f4")]),
    ("bitround", "f4", [nc.BitRound(5)]),
    ("astype", "<f8", [nc.AsType("<f2", "<f8")]),
    ("quantize", "<f8", [nc.Quantize(1, "<f8", "<f4")]),
    ("scaled", "<f4", [nc.FixedScaleOffset(-20.1, 7.3, "<f4", "<u2"), nc.Delta("<u2")]),
    ("scaled-float", "<f8", [nc.FixedScaleOffset(0.1, 7.3, "<f8", "<f4")]),
    ("packbits", "b1", [nc.PackBits()]),
]:
    add(two, name, dtype, filters=filters, compressors=nc.Zlib(), fill_value=1, **SMALL)
add(two, "unread-lzma", compressors=nc.LZMA(), **SMALL)
zarr.consolidate_metadata(two.store)

three = zarr.create_group(folder / "v3.zarr")
add_both(three, 3)
turn = zc.TransposeCodec(order=(2, 0, 1))
add(three, "transposed", filters=[turn])
add(three, "transposed-twice", filters=[turn, zc.TransposeCodec(order=(1, 0, 2))])
add(three, "dotted", chunk_key_encoding={"name": "default", "separator": "."})
add(three, "old-keys", chunk_key_encoding={"name": "v2", "separator": "."})
for codec in [zc.BloscCodec(), zc.GzipCodec(), zc.ZstdCodec(checksum=True), zn.LZ4(), zn.Zlib()]:
    add(three, codec.to_dict()["name"], compressors=[codec, zc.Crc32cCodec()], **SMALL)
add(three, "shuffle", "f8", compressors=[zn.Shuffle(), zc.ZstdCodec()], **SMALL)
add(three, "delta", "i4", filters=[zn.Delta(dtype="<i4", astype="<i2")], **SMALL)
add(three, "scaled", filters=[zn.FixedScaleOffset(offset=-20, scale=10, dtype="<f4", astype="<u2")], **SMALL)
add(three, "scale_offset", filters=[zc.ScaleOffset(offset=3, scale=0.3)], **SMALL)
SHARDS = {"shape": (5, 5, 4), "fill_value": -1}
add(three, "shards", chunks=(2, 2, 1), shards=(6, 4, 2), compressors="auto", **SHARDS)
add(three, "shards-turned", chunks=(2, 2, 1), shards=(6, 4, 2), filters=[turn], **SHARDS)
add(three, "shards-first", chunks=(2, 2, 1), shards={"shape": (4, 4, 4), "index_location": "start"}, **SHARDS)
unchecked = zc.ShardingCodec(chunk_shape=(2, 2, 2), index_codecs=[zc.BytesCodec(endian="big")])
add(three, "shards-unchecked", chunks=(4, 4, 4), serializer=unchecked, **SHARDS)
inner = zc.ShardingCodec(chunk_shape=(1, 2, 2), codecs=[turn, zc.BytesCodec(), zc.GzipCodec()])
nested = zc.ShardingCodec(chunk_shape=(2, 4, 2), codecs=[inner])
add(three, "shards-nested", chunks=(6, 4, 4), serializer=nested, **SHARDS)
add(three, "turned-shards", chunks=(4, 6, 2), filters=[turn], serializer=zc.ShardingCodec(chunk_shape=(1, 2, 2)), **SHARDS)
add(three, "sharded-texts", str, (5,), (2,), list("abcde"), shards=(4,))
add(three, "unread-packed-shards", chunks=(4, 4, 4), serializer=unchecked, compressors="auto", **SHARDS)
zarr.consolidate_metadata(three.store)

weather = xr.Dataset(
    {"heat": (("time", "town"), [[1.5, np.nan], [3.5, 4.5]], {"units": "K"}), "rain": ("time", [np.nan, 2.0])},
    {"time": np.array(["2020-01-01", "2020-01-03"], "M8[ns]"), "town": np.array(["Oslo", "Bodø"], object)},
    {"title": "Weather"},
)
packing = {"rain": {"dtype": "i2", "scale_factor": 0.5, "_FillValue": -99}}
for version in [2, 3]:
    weather.to_zarr(folder / f"xarray{version}.zarr", zarr_format=version, encoding=packing)

axes = [{"name": "c", "type": "channel"}] + [{"name": name, "type": "space", "unit": "micrometer"} for name in "yx"]
steps = [{"type": "scale", "scale": [1, 0.5, 2]}, {"type": "translation", "translation": [0, 10, 0]}]
levels = [{"axes": axes, "datasets": [{"path": "0", "coordinateTransformations": steps}]}]
add(zarr.create_group(folder / "ome2.zarr", zarr_format=2, attributes={"multiscales": levels}), "0", "u1")
add(zarr.create_group(folder / "ome3.zarr", attributes={"ome": {"multiscales": levels}}), "0", "u1")

with zarr.storage.ZipStore(folder / "stored.zarr.zip", mode="w") as store:
    zipped = zarr.create_group(store)
    add(zipped, "x", compressors="auto")
    add(zipped, "shards", chunks=(2, 2, 2), shards=(4, 4, 4), **SHARDS)
with zipfile.ZipFile(folder / "stored.zarr.zip") as stored:
    with zipfile.ZipFile(folder / "deflated.zip", "w", zipfile.ZIP_DEFLATED) as deflated:
        for name in stored.namelist():
            deflated.writestr("data.zarr/" + name, stored.read(name))


def answer(array):
    values = np.asarray(array[...])
    if values.dtype.kind in "OTUS":
        return {"texts": values.astype(str if values.dtype.kind == "S" else object).tolist()}
    values = values.astype(values.dtype.newbyteorder("<"))
    return {"dtype": values.dtype.name, "shape": values.shape, "hex": values.tobytes().hex()}


groups = {"v2.zarr": two, "v3.zarr": three}
groups["stored.zarr.zip"] = zarr.open_group(zarr.storage.ZipStore(folder / "stored.zarr.zip"), mode="r")
answers = {
    store: {
        name: answer(node)
        for name, node in sorted(group.members(max_depth=None))
        if isinstance(node, zarr.Array) and not name.startswith("unread")
    }
    for store, group in groups.items()
}
paths = sorted(path for path in folder.rglob("*") if path.is_file())
files = {str(path.relative_to(folder)): path.read_bytes().hex() for path in paths}
BROTLI = "process.stdout.write(zlib.brotliCompressSync(fs.readFileSync(0)))"
text = json.dumps({"files": files, "answers": answers}).encode()
packed = subprocess.run(["node", "-e", BROTLI], input=text, capture_output=True, check=True).stdout
(Path(__file__).parent / "stores.json.br").write_bytes(packed)
