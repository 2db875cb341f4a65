import { startsWith } from "../format.ts";

export const PNG_SIGNATURE = "\x89PNG\r\n\x1a\n";

export const isPng = (head: Buffer): boolean => startsWith(head, PNG_SIGNATURE);
export const isJpeg = (head: Buffer): boolean => startsWith(head, "\xff\xd8\xff");
