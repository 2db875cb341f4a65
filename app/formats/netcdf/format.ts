import type { Format } from "../format.ts";
import { readNetcdf } from "./read.ts";
import { isNetcdf3 } from "./signature.ts";

/** NetCDF-3. NetCDF-4 has HDF5's signature, and is read as that. */
export const netcdf: Format = {
  extensions: [".nc", ".cdf"],
  mediaType: { name: "application/x-netcdf" },
  recognizes: isNetcdf3,
  readOptions: ["raw"],
  read: readNetcdf,
};
