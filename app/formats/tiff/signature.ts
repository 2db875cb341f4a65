import { startsWith } from "../format.ts";

/** The byte order, and then 42, or 43 and the size of an offset for BigTIFF. */
const SIGNATURES = ["II*\0", "MM\0*", "II+\0\x08\0", "MM\0+\0\x08"];

export const isTiff = (head: Buffer): boolean => SIGNATURES.some((each) => startsWith(head, each));
