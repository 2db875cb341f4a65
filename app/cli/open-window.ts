// kindling FILE
import { statSync } from "node:fs";
import { extname } from "node:path";

/** A script is for `kindling run`. */
export function opensInWindow(word: string): boolean {
  try {
    return extname(word) !== ".ts" && statSync(word).isFile();
  } catch {
    return false;
  }
}

/** Does as `npm start` does with this process's arguments. This file runs from dist/node. */
export async function openWindow(): Promise<void> {
  process.env.INIT_CWD = process.cwd();
  const script = "../../scripts/start.js";
  await import(/* @vite-ignore */ new URL(script, import.meta.url).href);
}
