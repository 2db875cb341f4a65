// The stores that make-zarr-files.py wrote.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliDecompressSync } from "node:zlib";

interface Answer {
  texts?: unknown;
  dtype?: string;
  shape?: number[];
  hex?: string;
}

export const { files, answers } = JSON.parse(
  String(brotliDecompressSync(readFileSync(new URL("stores.json.br", import.meta.url)))),
) as { files: Record<string, string>; answers: Record<string, Record<string, Answer>> };

/** Writes a store, or one node of it such as "v3.zarr/shards", in place of what is at `path`. */
export function unpack(name: string, path: string): string {
  rmSync(path, { recursive: true, force: true });
  for (const [file, hex] of Object.entries(files)) {
    if (file !== name && !file.startsWith(`${name}/`)) continue;
    const target = join(path, file.slice(name.length));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, Buffer.from(hex, "hex"));
  }
  return path;
}
