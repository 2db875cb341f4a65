"""Writes files.zip and rows.parquet, with pyarrow and pandas. Run it in this folder."""
import io
import uuid
import zipfile
from datetime import date, datetime, time
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

archive = zipfile.ZipFile("files.zip", "w")


def write(name, table, **options):
    file = io.BytesIO()
    pq.write_table(pa.table(table), file, **options)
    archive.writestr(zipfile.ZipInfo(f"{name}.parquet"), file.getvalue(), zipfile.ZIP_DEFLATED, 9)


# The same rows, packed in many ways. parquet.test.ts has the same formulas.
rows = range(200)
series = {
    "id": pa.array([i * i * 2**40 - 5 for i in rows]),
    "small": pa.array([None if i % 7 == 3 else i % 11 - 5 for i in rows], pa.int32()),
    "flag": [i % 3 == 0 for i in rows],
    "word": [None if i % 5 == 4 else f"word{i % 13}" for i in rows],
    "vector": pa.array([None if i % 9 in (0, 1) else [i, i / 2, -i] for i in rows], pa.list_(pa.float32())),
}
pages = dict(row_group_size=150, data_page_size=200, write_batch_size=70, store_schema=False)
write("none", series, compression="none", use_dictionary=False, write_statistics=False, **pages)
write("snappy", series, compression="snappy", **pages)
write("gzip", series, compression="gzip", dictionary_pagesize_limit=100, **pages)
write("lz4", series, compression="lz4", data_page_version="2.0", **pages)
write("zstd", series, compression="zstd", data_page_version="2.0", use_dictionary=False, **pages)
for name, integers, words in [
    ("delta", "DELTA_BINARY_PACKED", "DELTA_BYTE_ARRAY"),
    ("split", "BYTE_STREAM_SPLIT", "DELTA_LENGTH_BYTE_ARRAY"),
]:
    encodings = dict(id=integers, small=integers, flag="RLE", word=words)
    encodings["vector.list.element"] = "BYTE_STREAM_SPLIT"
    write(name, series, compression="none", use_dictionary=False, column_encoding=encodings, **pages)

write("types", {
    "int8": pa.array([-128, 127], pa.int8()),
    "uint16": pa.array([0, 65535], pa.uint16()),
    "uint32": pa.array([None, 2**32 - 1], pa.uint32()),
    "uint64": pa.array([1, 2**64 - 1], pa.uint64()),
    "bool": [True, None],
    "half": pa.array(np.array([1.5, 0], "f2"), mask=np.array([False, True])),
    "nothing": pa.nulls(2),
    "price": pa.array([Decimal("-1.10"), None], pa.decimal128(9, 2)),
    "wide": pa.array([Decimal("123.456"), Decimal("-1e20")], pa.decimal256(60, 30)),
    "key": pa.array([Decimal(2**60 + 1), Decimal(-3)], pa.decimal128(38, 0)),
    "exact": [2**60, None],
    "date": [date(1970, 1, 3), date(1969, 12, 31)],
    "time": pa.array([time(0, 0, 1), time(1)], pa.time32("ms")),
    "instant": pa.array([1, 2], pa.timestamp("us", "Europe/Oslo")),
    "wait": pa.array([3, 4], pa.duration("s")),
    "bytes": [b"\xff\0", None],
    "uuid": pa.array([uuid.UUID(int=255).bytes, None], pa.uuid()),
})
write("inexact", {"id": [2**60 + 1, None], "when": pa.array([2**60 + 1, None], pa.timestamp("ns"))})
write("inexact-other", {"id": [2**60 + 1, None], "when": pa.array([2**60 + 2, None], pa.timestamp("ns"))})
for name, last, compression in [("decimal", 1, "none"), ("decimal-zstd", 1, "zstd"), ("decimal-other", 2, "none")]:
    write(name, {"d": [Decimal(f"{10**30}.{last}")]}, compression=compression, store_schema=False)
write("null", {"x": [1.0, None]})
write("nan", {"x": [1.0, float("nan")]})
write("int96", {"near": [datetime(2001, 1, 1), datetime(1960, 1, 1)], "far": [datetime(9999, 12, 31), datetime(1970, 1, 1)]},
      use_deprecated_int96_timestamps=True, store_schema=False)

images = pa.fixed_shape_tensor(pa.uint8(), [2, 3], dim_names=["y", "x"], permutation=[1, 0])
nested = pa.table({
    "fixed": pa.array([[1, 2], [3, 4], [5, 6]], pa.list_(pa.int16(), 2)),
    "cube": [[[1, 2], [3, 4]], [None, [5, None]], None],
    "uneven": [[1, 2], [3], [4, 5, 6]],
    "deep": [[[1.5], [], None], None, []],
    "point": [{"x": 1, "tag": {"name": "a"}}, None, {"x": 3, "tag": None}],
    "turns": [[{"role": "user"}, {"role": None}], [], None],
    "map": pa.array([[("a", 1), ("b", 2)], [], [("c", 3)]], pa.map_(pa.string(), pa.int8())),
    "image": pa.ExtensionArray.from_storage(images, pa.FixedSizeListArray.from_arrays(np.arange(18, dtype="u1"), 6)),
})
write("nested", nested, compression="none")
write("empty", nested.select(["fixed", "turns"]).slice(0, 0))

schema = pa.schema([pa.field("a", pa.float32(), metadata={"units": "V"}), ("a", pa.int8())], {"source": "bench"})
write("labels", pa.table([[1.0], [2]], schema=schema))
frame = pd.DataFrame({"note": ["a,b", None], "loss": [0.5, 0.25], "e": [[1, 2], [3, 4]], "tags": [["x"], []]})
frame["when"] = pd.to_datetime(["2020-01-02 03:04:05.000000006", None])
write("pandas", pa.Table.from_pandas(frame.set_index(pd.RangeIndex(10, 30, 10, name="step"))))
write("long-times", {"t": pa.array([3_600_000, 86_400_000, 360_000_005, -1000], pa.int32()).view(pa.time32("ms"))}, store_schema=False)
write("checksums", {"x": np.arange(100.0, 104)}, row_group_size=2, write_page_checksum=True,
      compression="none", use_dictionary=False, write_statistics=False)
for name, column in {
    "null-struct": [{"a": "s"}, None],
    "null-field": [{"a": "s"}, {"a": None}],
    "null-list": [[1, 2], None],
    "null-items": [[1, 2], [None, None]],
    "null-int8": pa.array([1, None], pa.int8()),
    "null-int64": [1, None],
}.items():
    write(name, {"x": column}, store_schema=False)
write("brotli", {"x": [1], "y": [2]}, compression="brotli")
write("some-brotli", {"x": [1], "y": [2]}, compression={"x": "brotli", "y": "zstd"})

# More values than are looked through as a file opens, in a few bytes. Only the last row is unlike the others.
count = 33_000_000
large = dict(compression="zstd", row_group_size=count, max_rows_per_page=4_000_000, store_schema=False)
write("late-null", {"n": pa.array(np.full(count, 2**60 + 1), mask=np.arange(count) == count - 1)}, write_statistics=False, **large)
offsets = np.arange(0, count + 1, 1000, dtype="i4")
offsets[-2] += 1
write("late-uneven", {"l": pa.ListArray.from_arrays(offsets, np.ones(count, "i1"))}, **{**large, "max_rows_per_page": 4000})
write("long-text", {"s": pa.DictionaryArray.from_arrays(np.zeros(1000, "i1"), ["x" * 40_000]), "n": np.zeros(1000)},
      compression="zstd", write_statistics=False)
archive.close()

# For the tests of the view of rows.
pq.write_table(pa.table({
    "time": pa.array([1704067200 + 90 * i for i in range(5)], pa.timestamp("s", "UTC")),
    "city": ["Zürich", None, "東京", "", "x"],
    "id": [2**60, None, 2**60 + 2, 2**60 + 3, 0],
    "loss": pa.array([1, 0.1, np.nan, None, 2], pa.float32()),
    "tokens": [[1, 2], [0], None, [], [3]],
    "pair": [[i, i + 0.5] for i in range(5)],
    "price": [Decimal(i) / 100 for i in range(5)],
}), "rows.parquet", row_group_size=2, write_statistics=False, store_schema=False)
pd.DataFrame({"rain": [1.5, 2.5]}, index=pd.Index(["Bern", "Oslo"], name="city")).to_parquet("indexed.parquet")
