"""Writes a row's inputs as .npy files, which every contender then loads."""

import json
import sys

import numpy as np

random = np.random.default_rng(0)
for wanted in json.loads(sys.argv[1]):
    np.save(wanted["path"], random.standard_normal(wanted["shape"]).astype(wanted["dtype"]))
