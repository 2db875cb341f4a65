import { readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseNotebook } from "../../app/notebook/parse.ts";
import { fileEdit } from "../../app/protocol/file-edits.ts";
import { tableOptions } from "../../app/protocol/table.ts";
import { CRASH_FILE, explainEnding, processSchema, readSystemState, textOrNothing } from "./ending.ts";
import { JOURNAL_VERSION, readLog } from "./append-log.ts";
import { cellKey, outputsFile, type Session, type SessionTab, TABS_FILE, textFile } from "./session.ts";

const optionalText = z.string().optional();
const object = z.record(z.string(), z.unknown());

const sessionSchema = z.object({
  tabs: z.array(
    z.object({
      id: z.int(),
      path: optionalText,
      runningCellId: optionalText,
      edits: z.array(fileEdit).optional(),
      options: tableOptions.optional(),
    }),
  ),
  activeId: z.int().optional(),
  folder: optionalText,
});
const fileSchema = z.object({
  name: z.string(),
  folder: optionalText,
  path: optionalText,
  digest: optionalText,
  modified: z.boolean(),
});
const headSchema = z.looseObject({ metadata: object, nbformat_minor: z.int().optional() });
const textSchema = z.object({ type: z.string(), source: z.string() });
const outputsSchema = z.looseObject({
  cell_type: z.string(),
  metadata: object.optional(),
  execution_count: z.int().nonnegative().nullish(),
  outputs: z.array(object).optional(),
});

/** Reads whatever can be read of one journal, and notes whether that was all of it. */
export class JournalReader {
  readonly #folder: string;
  isDamaged = false;
  /** Why its process ended, once it has been read, unless that was in good order. */
  explanation: string | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Throws for a journal of a later version. */
  read(): Session {
    const values = this.#open(TABS_FILE);
    const record = values.has("process") ? this.#check(processSchema, values.get("process")) : undefined;
    const crashText = textOrNothing(join(this.#folder, CRASH_FILE));
    this.explanation = record && explainEnding(record, crashText, readSystemState());
    const stored = values.get("session");
    const session = stored === undefined ? undefined : this.#check(sessionSchema, stored);
    const tabs = new Map<number, SessionTab>(session?.tabs.map((tab) => [tab.id, tab]));
    // The files say which notebooks are unsaved, so a list of tabs that is lost takes no text with it.
    for (const name of readdirSync(this.#folder).sort()) {
      const id = parseInt(name);
      if (name === textFile(id)) tabs.set(id, { ...tabs.get(id), ...this.#readNotebook(id, tabs.get(id)) });
    }
    return { ...session, tabs: [...tabs.values()] };
  }

  #readNotebook(id: number, listed: SessionTab | undefined): SessionTab {
    const text = this.#open(textFile(id));
    const outputs = this.#open(outputsFile(id));
    const order =
      this.#check(z.array(z.string()), text.get("order")) ??
      [...text.keys()].flatMap((key) => String(key).split(cellKey("")).slice(1));
    const bareCellIds = new Set<string>();
    const cells = order.flatMap((cellId) => {
      const key = cellKey(cellId);
      const cell = this.#check(textSchema, text.get(key));
      if (!cell) return [];
      const stored = outputs.has(key) ? this.#check(outputsSchema, outputs.get(key)) : undefined;
      if (!stored) bareCellIds.add(cellId);
      const fields = stored?.cell_type === cell.type ? stored : { metadata: stored?.metadata };
      return { ...fields, id: cellId, cell_type: cell.type, source: cell.source };
    });
    if (cells.length === 0 && this.isDamaged) return { id };
    const head = this.#check(headSchema, text.get("notebook"));
    // A journal without the version is from a Kindling of version 1, whose `*` was always the matrix product.
    const metadata = head && { kindling: { version: 1 }, ...head.metadata };
    const notebook = parseNotebook(JSON.stringify({ ...head, metadata, nbformat: 4, cells }));
    const fallback = { name: "Recovered.ipynb", path: listed?.path, modified: true };
    const { path, ...file } = this.#check(fileSchema, text.get("file")) ?? fallback;
    return { id, path, unsaved: { ...file, notebook, bareCellIds } };
  }

  #open(name: string): Map<string, unknown> {
    const { values, isDamaged } = readLog(join(this.#folder, name));
    if (Number(values.get("version")) > JOURNAL_VERSION)
      throw new Error("A newer Kindling wrote it. Start that one to restore it.");
    this.isDamaged ||= isDamaged;
    return values;
  }

  #check<Value>(schema: z.ZodType<Value>, json: unknown): Value | undefined {
    const { success, data } = schema.safeParse(json);
    this.isDamaged ||= !success;
    return data;
  }
}
