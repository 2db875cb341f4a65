import { startsWith } from "../format.ts";

export const MAGIC = "\x93NUMPY";

export const isNpy = (head: Buffer): boolean => startsWith(head, MAGIC);
