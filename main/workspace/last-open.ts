import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { writeWhole } from "../../app/formats/io/replacement.ts";
import { isNotebookName } from "../../app/formats/notebook-file.ts";
import { tableOptions } from "../../app/protocol/table.ts";
import type { Session } from "../recovery/session.ts";

const FILE_NAME = "workspace.json";

const schema = z.object({
  version: z.literal(1),
  notebooks: z.array(z.string()),
  /** The notebooks and the data files, in order. Earlier releases neither write nor read it. */
  tabs: z.array(z.string()).optional(),
  folder: z.string().optional(),
  /** How tables are read, by their paths. */
  options: z.record(z.string(), tableOptions).optional(),
});

type Stored = z.infer<typeof schema>;

/** The files and the folder that were open at the last quit and still exist. An unreadable list is an empty one. */
export async function readLastOpen(
  userDataFolder: string,
): Promise<{ tabs: string[] } & Pick<Stored, "folder" | "options">> {
  try {
    const {
      notebooks,
      tabs = notebooks,
      folder,
      options,
    } = schema.parse(JSON.parse(await readFile(join(userDataFolder, FILE_NAME), "utf8")));
    return {
      tabs: tabs.filter((path) => existsSync(path)),
      folder: folder !== undefined && existsSync(folder) ? folder : undefined,
      options,
    };
  } catch {
    return { tabs: [] };
  }
}

export function writeLastOpen(userDataFolder: string, { tabs: open, folder }: Session): Promise<void> {
  const tabs = open.flatMap(({ path }) => path ?? []);
  const options = open.flatMap(({ path, options = {} }) =>
    path !== undefined && Object.keys(options).length > 0 ? [[path, options] as const] : [],
  );
  const contents: Stored = {
    version: 1,
    notebooks: tabs.filter(isNotebookName),
    tabs,
    folder,
    options: options.length > 0 ? Object.fromEntries(options) : undefined,
  };
  return writeWhole(join(userDataFolder, FILE_NAME), JSON.stringify(contents));
}
