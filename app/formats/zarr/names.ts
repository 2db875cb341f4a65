// The names that the writer has to make up, and by which the reader undoes that.

/** Among a group's attributes: the key of each member whose folder has another name. */
export const ORIGINAL_NAMES = "__names__";

/** Among them too, as for HDF5: the attributes of each member that cannot carry its own. */
export const MEMBERS = "__members__";

/** What could lead out of a folder, hide in it, or pass for metadata. */
const UNSAFE = /[/\\\0]|^\.|^z(?=arr\.json$)/gi;

export function folderNameFor(key: string): string {
  const escape = (letter: string): string =>
    `%${letter.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  return key === "" ? "%" : Buffer.from(key).toString().replace(UNSAFE, escape);
}

/** xarray needs a name for every dimension, and each name to have one size. `repeat` counts from 1 within an array. */
export const unnamed = (size: number, repeat: number): string => `unnamed_${size}_${repeat}`;

export const isUnnamed = (name: string): boolean => /^unnamed_\d+_\d+$/.test(name);
