import type { Format } from "../format.ts";
import { isJpeg } from "./jpeg-header.ts";
import { isPng } from "./png-chunks.ts";
import { readJpeg } from "./read-jpeg.ts";
import { readPng } from "./read-png.ts";
import { writePng } from "./write-png.ts";

export const png: Format = { extensions: [".png"], recognizes: isPng, read: readPng, write: writePng };

export const jpeg: Format = { extensions: [".jpg", ".jpeg"], recognizes: isJpeg, read: readJpeg };
