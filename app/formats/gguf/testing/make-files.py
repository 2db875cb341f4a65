"""Writes the GGUF files of the tests, and what the gguf package (0.19) reads from them. Run it in this folder."""
import hashlib
import json
import subprocess
import sys

import numpy as np
from gguf import GGMLQuantizationType as Type, GGUFEndian, GGUFWriter, quants

rng = np.random.default_rng(0)


def finish(writer):
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def random_blocks(kind, shape):
    """Any bits, so that every field counts, except those that make a NaN."""
    while True:
        blocks = rng.integers(0, 256, quants.quant_shape_to_byte_shape(shape, kind), np.uint8)
        with np.errstate(all="ignore"):
            if not np.isnan(quants.dequantize(blocks, kind)).any():
                return blocks


def digest(array):
    return hashlib.sha256(np.ascontiguousarray(array, "<f4").tobytes()).hexdigest()[:16]


expected = {}
writer = GGUFWriter("types.gguf", "test")
for kind in quants._type_traits:
    blocks = random_blocks(kind, (2, 512) if kind != Type.BF16 else (2, 8))
    writer.add_tensor(kind.name, blocks, raw_dtype=kind)
    with np.errstate(all="ignore"):
        expected[kind.name] = digest(quants.dequantize(blocks, kind))
finish(writer)
with open("types.json", "w") as file:
    print(json.dumps(expected, indent=2), file=file)

weights = rng.normal(0, 0.05, (8, 64)).astype(np.float32)


def small_model(path, **options):
    writer = GGUFWriter(path, "test", **options)
    for kind in "uint8 int8 uint16 int16 uint32 int32 uint64 int64 float32 float64".split():
        getattr(writer, "add_" + kind)(kind, -2 if kind[0] == "i" else 2 if kind[0] == "u" else 0.1)
    writer.add_uint64("large", 2**64 - 1)
    writer.add_bool("flag", True)
    writer.add_array("tokens", ["a", "é", "日本"])
    writer.add_array("pieces", [b"\xe6\x97", b"\xe6\x98"])
    writer.add_array("scores", [0.5, -1.0])
    writer.add_array("nested", [[1, 2], [3]])
    writer.add_tensor("f32", np.arange(6, dtype=np.float32).reshape(1, 2, 3))
    writer.add_tensor("f16", np.array([0.5, -2], np.float16))
    for kind in Type.Q8_0, Type.Q4_0, Type.BF16:
        writer.add_tensor(kind.name, quants.quantize(weights, kind), raw_dtype=kind)
    return writer


finish(small_model("small.gguf"))
finish(small_model("written-big.gguf", endianess=GGUFEndian.BIG))
finish(small_model("converted-big.gguf"))
convert = [sys.executable, "-m", "gguf.scripts.gguf_convert_endian", "converted-big.gguf", "big"]
subprocess.run(convert, input=b"YES\n", check=True, capture_output=True)
finish(small_model("split.gguf", split_max_tensors=3, small_first_shard=True))

writer = GGUFWriter("odd.gguf", "test", endianess=GGUFEndian.BIG)
writer.add_custom_alignment(8)
for kind in np.int8, np.int16, np.int32, np.int64, np.float64:
    writer.add_tensor(kind.__name__, np.array([1, -2, 3], kind))
writer.add_tensor("empty", np.zeros((0, 3), np.float32))
writer.add_tensor("Q8_K", np.full((1, 292), 7, np.uint8), raw_dtype=Type.Q8_K)
writer.add_tensor("Q5_0", np.full((1, 22), 7, np.uint8), raw_dtype=Type.Q5_0)
writer.add_tensor("scalar", np.array(5, np.float32))
finish(writer)

# The package does not decode this type.
writer = GGUFWriter("signs.gguf", "test")
block = np.concatenate([np.array([0.5], np.float16).view(np.uint8), np.array([5] + [0] * 14 + [128], np.uint8)])
writer.add_tensor("Q1_0", block.reshape(1, 18), raw_dtype=Type.Q1_0)
finish(writer)
