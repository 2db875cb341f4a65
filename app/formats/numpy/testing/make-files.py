"""Writes the .npz files beside this script. It needs NumPy and ml_dtypes."""
from pathlib import Path

import ml_dtypes
import numpy as np

here = Path(__file__).parent

point = np.dtype([("x", ">i2"), ("y", "<f4")], align=True)
trial = np.dtype(
    [
        (("Step count", "step"), "u1"),
        ("loss", ">f8"),
        ("grid", "<i2", (2, 2)),
        ("at", point),
        ("path", point, (2,)),
        ("name", "<U2"),
        ("day", "<M8[D]"),
        ("wide", np.longdouble),
    ],
    align=True,
)
trials = np.zeros(2, trial)
trials[0] = (1, 0.5, [[1, 2], [3, 4]], (5, 1.5), [(6, 2.5), (7, 3.5)], "é", "1970-01-03", 0)
trials[1] = (2, -0.25, [[5, 6], [7, 8]], (-5, 4.5), [(8, 5.5), (9, 6.5)], "ab", "1971-01-01", 0)
grid = np.zeros((2, 3), [("n", "<i4"), ("it's", "S1"), ("pair", "u1", (2,))], order="F")
grid["n"], grid["it's"], grid["pair"] = [[1, 2, 3], [4, 5, 6]], [list("abc"), list("def")], np.arange(12).reshape(2, 3, 2)
np.savez(here / "records.npz", trials=trials, grid=grid, lone=grid[0, 1], none=trials[["step"]][:0])

ragged = np.empty(2, object)
ragged[:] = [np.int8([1]), np.int8([2, 3])]
np.savez_compressed(
    here / "objects.npz",
    config={"w": np.float32([1, 2]), "name": "run", "inner": {"rate": 0.5}},
    nothing=None,
    ragged=ragged,
    table=np.array([[1, "a"], [None, 2.5]], object, order="F"),
    rows=np.array([(1, "a", [1, 2]), (2, None, [3, 4])], [("n", "i2"), ("o", "O"), ("pair", "f4", (2,))]),
)

names = ["bfloat16", "float8_e4m3fn", "float8_e5m2"]
np.savez(here / "ml-dtypes.npz", **{name: np.float32([1.5, -2]).astype(getattr(ml_dtypes, name)) for name in names})
