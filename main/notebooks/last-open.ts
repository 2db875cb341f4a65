import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";

const FILE_NAME = "workspace.json";

const schema = z.object({ version: z.literal(1), notebooks: z.array(z.string()) });

/** The notebooks that were open at the last quit and still exist. An unreadable list is an empty one. */
export async function readLastOpen(userDataFolder: string): Promise<string[]> {
  try {
    const { notebooks } = schema.parse(JSON.parse(await readFile(join(userDataFolder, FILE_NAME), "utf8")));
    return notebooks.filter((path) => existsSync(path));
  } catch {
    return [];
  }
}

export function writeLastOpen(userDataFolder: string, notebooks: string[]): Promise<void> {
  const contents: z.infer<typeof schema> = { version: 1, notebooks };
  return writeFileAtomic(join(userDataFolder, FILE_NAME), JSON.stringify(contents));
}
