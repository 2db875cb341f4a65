"""Writes the files beside this script. Run it with Python 2, which needs NumPy, and with Python 3, which also needs
SciPy, pandas, PyArrow, joblib, scikit-learn and ml_dtypes."""
import gzip
import os
import pickle
import sys

import numpy as np

os.chdir(os.path.dirname(os.path.abspath(__file__)))


def dump(name, value, protocol):
    with (gzip.GzipFile(name, "wb", mtime=0) if name.endswith(".gz") else open(name, "wb")) as file:
        pickle.dump(value, file, protocol)


arrays = {
    "grid": np.asfortranarray(np.array([[1, 10, 92], [39, 200, -1]], ">i2")),
    "scalar": np.float32(1.5),
    "records": np.array([(1, 0.5), (2, 1.5)], [("n", "u1"), ("x", "<f4")]),
    "masked": np.ma.array(np.float32([1, 2]), mask=[0, 1]),
    "text": u"\u00e9\n\\\U0001f600",
}
for protocol in [0, 2] if sys.version_info.major == 2 else [0, 2, 5]:
    dump("python%d-protocol%d.pkl" % (sys.version_info.major, protocol), arrays, protocol)

if sys.version_info.major == 3:
    import joblib
    import ml_dtypes
    import pandas as pd
    from scipy import sparse
    from sklearn.tree import DecisionTreeRegressor

    dump(
        "numpy.pkl.gz",
        {
            "short": np.ma.array(np.int16([1, 2]), mask=[1, 0]),
            "whole": np.ma.array(np.int16([1, 2])),
            "long": np.ma.array([2**53, 2**60], mask=[0, 1]),
            "longer": np.ma.array([-(2**53) - 1, 0], mask=[0, 1]),
            "fortran": np.ma.array(np.asfortranarray([[1.0, 2], [3, 4]]), mask=[[0, 1], [0, 0]]),
            "fields": np.ma.array(arrays["records"], mask=[(1, 0), (0, 1)]),
            "constant": np.ma.masked,
            "matrix": np.matrix([[1.0, 2]]),
            "recarray": arrays["records"].view(np.recarray),
            "bfloat16": np.float32([1.5, -2]).astype(ml_dtypes.bfloat16),
            "fnuz": np.float32([1.5, -2]).astype(ml_dtypes.float8_e4m3fnuz),
        },
        4,
    )
    dense = np.int16([[1, 0, 2, 0], [0, 0, 3, 4]])
    formats = ["csr", "csc", "coo", "bsr", "dia", "lil", "dok"]
    dump("sparse.pkl.gz", {name: getattr(sparse, name + "_array")(dense) for name in formats}, 5)
    frame = pd.DataFrame(
        {
            "a": np.float32([1, 2]),
            "city": ["Oslo", None],
            "b": np.float32([3, 4]),
            "kind": pd.Categorical(["y", "x"]),
            "count": pd.array([None, 7], "Int16"),
            "day": np.array(["1970-01-02", "1970-01-03"], "M8[s]"),
        },
        index=pd.Index([10, 20], name="id"),
    )
    dump("pandas.pkl.gz", {"frame": frame, "series": pd.Series(np.int8([5, 6]), name="n")}, 5)
    turned = np.arange(4).reshape(2, 2, 1).repeat(2, 2)
    dump(
        "variants.pkl.gz",
        {
            "stacked": pd.DataFrame({"a": [1, 2], "b": [3, 4]}).stack(),
            "keyed": pd.concat([pd.DataFrame([[1, 2]])], keys=["k"], axis=1),
            "binned": pd.Series([1], pd.interval_range(0, 1)),
            "missing": pd.DataFrame(
                {
                    "string": pd.array(["pandas.NA", None], "string[python]"),
                    "str": pd.array(["a", None], pd.StringDtype("python", np.nan)),
                    "object": pd.Series([pd.NaT, pd.NA], dtype=object),
                    "codes": pd.Categorical.from_codes([1, -1], pd.RangeIndex(5, 7)),
                }
            ),
            "lil": sparse.lil_array(np.complex64([[0, 1j]])),
            "turned": {
                name: turned.astype(type).transpose(1, 0, 2)
                for name, type in [("numbers", "u1"), ("text", "U1"), ("records", [("n", "u1")])]
            },
        },
        5,
    )
    dump("categories.pkl.gz", pd.Series(pd.Categorical.from_codes(np.ones(10**7, "i1"), ["a", "b"])), 5)
    joblib.dump(np.array(["a", "bc"], np.dtypes.StringDType()), "strings.joblib")
    tree = DecisionTreeRegressor().fit([[0], [1]], [3, 5])
    model = dict(arrays, objects=np.array(["a", None], object), tree=tree)
    joblib.dump(model, "model.joblib")
    joblib.dump(model, "zlib.joblib", compress=3)
    joblib.dump(1, "xz.joblib", compress="xz")
