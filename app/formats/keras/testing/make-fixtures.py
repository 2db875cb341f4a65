# Writes one model in each of Keras's ways, into models.zip. Run it with Keras 3 and h5py installed.
import os
import pathlib
import tempfile
import zipfile

os.environ["KERAS_BACKEND"] = "numpy"
import keras
import numpy as np

model = keras.Sequential(
    [keras.Input((2,)), keras.layers.Dense(3, name="first"), keras.layers.Dense(2, dtype="bfloat16", name="last")]
)
model.set_weights([np.arange(each.size).reshape(each.shape) + 10 * n for n, each in enumerate(model.get_weights())])

with tempfile.TemporaryDirectory() as folder:
    model.save(f"{folder}/model.keras")
    model.save_weights(f"{folder}/whole.weights.h5")
    model.save_weights(f"{folder}/model.weights.json", max_shard_size=30 / 2**30)
    plain = keras.Sequential([keras.Input((2,)), keras.layers.Dense(3)])
    plain.set_weights(model.get_weights()[:2])
    keras.src.saving.saving_lib.save_model(plain, f"{folder}/npz.keras", weights_format="npz")
    with zipfile.ZipFile(pathlib.Path(__file__).with_name("models.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(pathlib.Path(folder).iterdir()):
            archive.write(path, path.name)
