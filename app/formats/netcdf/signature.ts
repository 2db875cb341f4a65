/** Whether a file starts as NetCDF-3 does: classic, with 64-bit offsets, or CDF-5. */
export const isNetcdf3 = (head: Buffer): boolean =>
  ["CDF\x01", "CDF\x02", "CDF\x05"].includes(head.toString("latin1", 0, 4));
