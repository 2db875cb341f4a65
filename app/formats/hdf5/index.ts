import { noteExtraBytes } from "../extras.ts";
import { flagOf, startsWith, type Format } from "../format.ts";
import type { Source } from "../io/source.ts";
import { Hdf5File } from "./file.ts";
import { isMatlab, matlabConvention } from "./matlab.ts";
import { isNetcdf, netcdfConvention } from "./netcdf/convention.ts";
import { Objects } from "./objects.ts";
import { withThread } from "./thread.ts";
import { plainConvention, readTree, type Convention } from "./tree.ts";
import { ValueReader } from "./values.ts";

const SIGNATURE = "\x89HDF\r\n\x1a\n";

/** The signature may follow a block of the writer's own, of 512 bytes or a larger power of two. */
function findSuperblock(source: Source): number {
  for (let position = 0; position + SIGNATURE.length <= source.size; position = position * 2 || 512)
    if (startsWith(source.readBytes(position, SIGNATURE.length, "the signature"), SIGNATURE)) return position;
  throw new Error("it does not start as an HDF5 file does");
}

function conventionOf(source: Source, objects: Objects, values: ValueReader): Convention {
  if (isMatlab(source.head(128))) return matlabConvention(objects, values);
  return isNetcdf(source.path, objects) ? netcdfConvention(objects, values) : plainConvention(values);
}

export const hdf5: Format = {
  extensions: [".h5", ".hdf5"],
  mediaType: { name: "application/x-hdf" },
  recognizes: (head) => startsWith(head, SIGNATURE) || isMatlab(head),
  readOptions: ["raw"],
  read(source, options) {
    const isRaw = flagOf(options, "raw", false);
    const superblock = findSuperblock(source);
    // MATLAB's user block holds only the time of saving, so it is not compared.
    if (!isMatlab(source.head(128)))
      noteExtraBytes("user block", source.part(0, superblock, "the user block"));
    return withThread((thread) => {
      const file = new Hdf5File(thread, source, superblock);
      const values = new ValueReader(file);
      const objects = new Objects(file, values);
      return readTree(objects.root, isRaw ? plainConvention(values) : conventionOf(source, objects, values));
    });
  },
};
