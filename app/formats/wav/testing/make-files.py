"""Writes files.zip with libsndfile. Beside each file is what SciPy reads from it. Run it in this folder."""
import io
import json
import zipfile

import numpy as np
import soundfile
from scipy.io import wavfile

archive = zipfile.ZipFile("files.zip", "w")


def write(name, subtype, channels=2, frames=5, title=None, **options):
    file = io.BytesIO()
    with soundfile.SoundFile(file, "w", 8000, channels, subtype, **{"format": "WAV", **options}) as sound:
        if title:
            sound.title = title
        sound.write(np.linspace(-0.99, 0.99, frames * channels).reshape(frames, channels))
    data = bytearray(file.getvalue())
    if subtype.endswith("LAW"):
        # Every code, which only libsndfile decodes.
        data[-256:] = range(256)
        samples = soundfile.read(io.BytesIO(data), dtype="int16")[0]
    else:
        samples = None if "ADPCM" in subtype else wavfile.read(io.BytesIO(data))[1]
    archive.writestr(zipfile.ZipInfo(f"{name}.wav"), bytes(data), zipfile.ZIP_DEFLATED)
    if samples is not None:
        expected = json.dumps([samples.dtype.name, samples.shape, samples.tolist()])
        archive.writestr(zipfile.ZipInfo(f"{name}.json"), expected, zipfile.ZIP_DEFLATED)


for subtype in ["PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE"]:
    write(subtype, subtype)
write("odd", "PCM_U8", 1)
write("A-law", "ALAW", 2, 128)
write("mu-law", "ULAW", 1, 256)
write("extensible", "PCM_24", 6, format="WAVEX", title="Tïtle")
write("RF64", "FLOAT", format="RF64")
write("RIFX-16", "PCM_16", endian="BIG")
write("RIFX-24", "PCM_24", endian="BIG")
write("ADPCM", "IMA_ADPCM")
archive.close()
