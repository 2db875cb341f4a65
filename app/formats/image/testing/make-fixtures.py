# Writes jpegs.json: small JPEGs of kinds that jpeg-js cannot write, and what Pillow reads from them.
import base64
import io
import json
import pathlib

import numpy as np
from PIL import Image

rows, columns = np.mgrid[:9, :11]
picture = Image.fromarray(np.dstack([40 + 4 * rows, 200 - 3 * columns, 90 + rows + columns]).astype("u1"))
sideways = Image.Exif()
sideways[0x0112] = 6
cases = {
    "baseline": ("RGB", dict(subsampling=0)),
    "subsampled": ("RGB", dict(subsampling=2, restart_marker_blocks=1)),
    "progressive": ("RGB", dict(subsampling=0, progressive=True)),
    "grey": ("L", {}),
    "CMYK": ("CMYK", {}),
    "untransformed RGB": ("RGB", dict(keep_rgb=True)),
    "EXIF orientation": ("RGB", dict(subsampling=0, exif=sideways)),
}
fixtures = {}
for name, (mode, options) in cases.items():
    file = io.BytesIO()
    picture.convert(mode).save(file, "JPEG", quality=90, optimize=True, **options)
    pixels = Image.open(file).convert("L" if mode == "L" else "RGB").tobytes()
    fixtures[name] = {"file": base64.b64encode(file.getvalue()).decode(), "pixels": base64.b64encode(pixels).decode()}
pathlib.Path(__file__).with_name("jpegs.json").write_text(json.dumps(fixtures, indent=2) + "\n")
