# Writes jpegs.json: small JPEGs, and what Pillow reads from them once they are upright. It needs cjpeg too.
import base64
import io
import json
import pathlib
import subprocess

import numpy as np
from PIL import Image, ImageOps

# Noise has sharp edges, at which decoders differ most.
noise = np.random.default_rng(1).integers(0, 256, (9, 19, 4), "u1")
picture = Image.fromarray(noise[..., :3])


def by_pillow(image, format="JPEG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def by_cjpeg(*options):
    command = ["cjpeg", "-optimize", *options]
    return subprocess.run(command, input=by_pillow(picture, "PPM"), capture_output=True, check=True).stdout


def turned(orientation):
    exif = Image.Exif()
    exif.endian = "<>"[orientation % 2]
    exif.update({0x010F: "maker", 0x0112: orientation})
    return by_pillow(picture.crop((0, 0, 3, 2)), subsampling=0, optimize=True, exif=exif)


files = {
    "baseline": by_cjpeg("-sample", "1x1"),
    "4:2:0": by_cjpeg("-sample", "2x2", "-restart", "1B"),
    "4:2:2": by_cjpeg("-sample", "2x1"),
    "4:4:0": by_cjpeg("-sample", "1x2"),
    "4:1:1": by_cjpeg("-sample", "4x1"),
    "progressive": by_cjpeg("-progressive"),
    "progressive with restarts": by_cjpeg("-progressive", "-restart", "2B"),
    "grey": by_cjpeg("-grayscale"),
    "CMYK": by_pillow(Image.frombytes("CMYK", picture.size, noise.tobytes()), optimize=True),
    "untransformed RGB": by_cjpeg("-rgb"),
    **{f"orientation {orientation}": turned(orientation) for orientation in range(1, 9)},
}
fixtures = {}
for name, file in files.items():
    image = ImageOps.exif_transpose(Image.open(io.BytesIO(file)))
    pixels = np.atleast_3d(image if image.mode == "L" else image.convert("RGB"))
    fixtures[name] = {
        "file": base64.b64encode(file).decode(),
        "shape": " x ".join(map(str, pixels.shape)),
        "pixels": base64.b64encode(pixels.tobytes()).decode(),
    }
pathlib.Path(__file__).with_name("jpegs.json").write_text(json.dumps(fixtures, indent=2) + "\n")
