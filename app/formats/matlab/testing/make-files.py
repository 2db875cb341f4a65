# Writes files.zip. Run it with SciPy installed, and with octave-cli on the PATH.
# SciPy's files hold some of the variables that ../../hdf5/testing/make-matlab.py gives a file of version 7.3.
import pathlib
import subprocess
import tempfile
import zipfile

import numpy as np
from scipy.io import savemat
from scipy.sparse import csc_matrix


def cells(rows):
    array = np.empty((len(rows), len(rows[0])), object)
    for index in np.ndindex(array.shape):
        array[index] = rows[index[0]][index[1]]
    return array


MATRICES = {
    "matrix": np.array([[1.0, 2, 3], [4, 5, 6]]),
    "rows": np.array(["ab", "cd", "e "]),
    "few": csc_matrix([[0.0, 0, 6], [5, 0, 7]]),
    "zeros": csc_matrix((1, 2)),
    "turns": csc_matrix([[0, 1 + 2j], [3j, 0]]),
    "phases": np.array([[1 + 2j, 3 - 4j]]),
}
ARRAYS = MATRICES | {
    "cube": np.arange(24, dtype="i2").reshape(2, 3, 4),
    "mask": np.array([[True, False]]),
    "wave": np.array([[1 + 2j], [3 + 4j]], "c8"),
    "none": np.zeros((5, 0, 7), "i1"),
    "blank": "",
    "no cells": np.empty((0, 3), object),
    "label": "größe 😀",
    "pages": np.array([["é😀", "cd"], ["ef", "gh"]]),
    "cells": cells([[1.0, "hi", np.zeros((0, 0))], [4.0, 5.0, cells([[9.0]])]]),
    "trial": dict(size=[[1.0, 2]], label="run"),
    "trials": np.array([[(1.0, 5.0), (2.0, 6.0)], [(3.0, 7.0), (4.0, 8.0)]], [("z", object), ("age", object)]),
    "few flags": csc_matrix([[False], [True]]),
    "vast": csc_matrix(([5.0], [7], [0, 1]), (10**9, 1)),
}
OCTAVE = """
global shared; shared = 'g';
grid = ['ab'; 'cd']; accents = ['äb'; 'öd']; face = 'a😀b'; flags = sparse([false true]); none = struct('a', {});
nested = {struct('column', ['x'; 'y'; 'z'], 'after', int64(2)^60 + 1), grid, zeros(100)};
save -v6 octave6.mat; save -v7 octave7.mat
"""

with tempfile.TemporaryDirectory() as folder:
    savemat(f"{folder}/v4.mat", MATRICES, format="4")
    savemat(f"{folder}/v6.mat", ARRAYS)
    savemat(f"{folder}/v7.mat", ARRAYS, do_compression=True)
    subprocess.run(["octave-cli", "--quiet"], input=OCTAVE.encode(), cwd=folder, check=True)
    with zipfile.ZipFile(pathlib.Path(__file__).with_name("files.zip"), "w") as archive:
        for path in sorted(pathlib.Path(folder).iterdir()):
            archive.writestr(zipfile.ZipInfo(path.name), path.read_bytes(), zipfile.ZIP_DEFLATED)
