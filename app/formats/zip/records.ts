// The signatures and markers of PKWARE's zip format.
export const LOCAL_HEADER = 0x04034b50;
export const DIRECTORY_HEADER = 0x02014b50;
export const END = 0x06054b50;
export const END_64 = 0x06064b50;
export const END_64_LOCATOR = 0x07064b50;

export const LOCAL_HEADER_BYTES = 30;

/** A 32-bit field with this value is continued in the zip64 extra field. */
export const OVERFLOW = 0xffffffff;
export const ZIP64_FIELD = 1;
