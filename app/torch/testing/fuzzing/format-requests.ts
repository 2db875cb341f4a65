// Makes each of the requests that only the readers and writers of files make.
import { unzipSync } from "fflate";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withNothingEager } from "../../../formats/encoded/lazy.ts";
import { fixture } from "../../../formats/hdf5/testing/fixtures.ts";
import { unpack } from "../../../formats/zarr/testing/stores.ts";
import { torch } from "../../../library/torch.ts";
import { encodedTensor } from "../../encoded.ts";
import { anyEntry } from "../entries.ts";

const sample = (format, name) => join(import.meta.dirname, "../../../formats", format, "testing", name);

export function useFormats(folder, descriptor) {
  const written = (name, bytes) => (writeFileSync(join(folder, name), bytes), join(folder, name));
  const zipped = (format, name) => written(name, unzipSync(readFileSync(sample(format, "files.zip")))[name]);
  const paths = [
    sample("gguf", "types.gguf"),
    sample("onnx", "types.onnx"),
    sample("pickle", "sparse.pkl.gz"),
    sample("pickle", "zlib.joblib"),
    sample("nifti", "scaled.nii"),
    sample("tiff", "4-bit.tif"),
    sample("tiff", "set-0.ome.tif"),
    sample("numpy", "records.npz"),
    written("filters.h5", fixture("filters.h5")),
    zipped("parquet", "types.parquet"),
    zipped("wav", "PCM_24.wav"),
    unpack("v3.zarr/shards", join(folder, "shards.zarr")),
  ];
  for (const path of paths) withNothingEager(() => torch.load(path));
  torch.load(sample("gguf", "small.gguf"));
  torch.save(torch.ones(5, 7), join(folder, "saved.zarr"), { chunks: [2, 4] });
  // Only large files lead to these.
  const bytes = torch.ones(8, { dtype: "uint8" });
  encodedTensor([8], "uint8", (target) => anyEntry("encodeFile")(target, [8], descriptor, false, bytes));
  encodedTensor([8], "uint8", (target) => anyEntry("encodeClosedFile")(target, [8], descriptor, bytes));
  encodedTensor([8], "uint8", (target) =>
    anyEntry("encodeWatched")(target, [8], bytes, [0, 4], bytes.view([2, 4]), bytes),
  );
}
