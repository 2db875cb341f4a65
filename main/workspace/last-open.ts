import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { writeWhole } from "../../app/formats/io/replacement.ts";
import { isNotebookName } from "../../app/formats/notebook-file.ts";

const FILE_NAME = "workspace.json";

const schema = z.object({
  version: z.literal(1),
  notebooks: z.array(z.string()),
  /** The notebooks and the data files, in order. Earlier releases neither write nor read it. */
  tabs: z.array(z.string()).optional(),
  folder: z.string().optional(),
});

/** The files and the folder that were open at the last quit and still exist. An unreadable list is an empty one. */
export async function readLastOpen(userDataFolder: string): Promise<{ tabs: string[]; folder?: string }> {
  try {
    const {
      notebooks,
      tabs = notebooks,
      folder,
    } = schema.parse(JSON.parse(await readFile(join(userDataFolder, FILE_NAME), "utf8")));
    return {
      tabs: tabs.filter((path) => existsSync(path)),
      folder: folder !== undefined && existsSync(folder) ? folder : undefined,
    };
  } catch {
    return { tabs: [] };
  }
}

export function writeLastOpen(userDataFolder: string, tabs: string[], folder?: string): Promise<void> {
  const contents: z.infer<typeof schema> = {
    version: 1,
    notebooks: tabs.filter(isNotebookName),
    tabs,
    folder,
  };
  return writeWhole(join(userDataFolder, FILE_NAME), JSON.stringify(contents));
}
