// The names that the checker knows, and the keys of what the kernel holds.
import { languages } from "monaco-editor/editor.js";
import { liveValue } from "../live-values.ts";
import { ask } from "../service-client.ts";
import type { Completion } from "../service/answers.ts";
import { type Item, labelOf, type Site, spelling } from "./site.ts";

const { CompletionItemKind: Kind } = languages;

const KINDS = new Map([
  ["method", Kind.Method],
  ["function", Kind.Function],
  ["property", Kind.Field],
  ["getter", Kind.Field],
  ["class", Kind.Class],
  ["interface", Kind.Interface],
  ["type", Kind.Interface],
  ["keyword", Kind.Keyword],
  ["module", Kind.Module],
  ["string", Kind.Constant],
]);

function fromService(site: Site, completion: Completion): Item {
  const { cell, model, offset } = site;
  const { name, kind, rank } = completion;
  return {
    label: labelOf(name),
    kind: KINDS.get(kind) ?? Kind.Variable,
    sortText: `${rank}${name}`,
    ...spelling(site, name),
    describe: () => ask(cell, model.getValue(), "describeCompletion", offset, completion),
  };
}

export async function namesAt(site: Site): Promise<Item[]> {
  const { cell, model, found } = site;
  const live = await liveValue(cell.notebookId, found.object);
  const tensorMembers = live?.shape && !found.quote && (await ask(cell, model.getValue(), "tensorMembers"));
  const keys = (live?.properties ?? []).filter(
    ({ name, summary }) => summary !== "function" || !found.items.some((item) => item.name === name),
  );
  const names = new Set(keys.map(({ name }) => name));
  return [
    // In the file's own order, which for a checkpoint is that of its layers.
    ...keys.map(({ name, summary }, index) => ({
      label: { label: labelOf(name), description: summary },
      kind: Kind.Field,
      sortText: String(index).padStart(6, "0"),
      ...spelling(site, name),
    })),
    ...(tensorMembers || found.items)
      .filter(({ name }) => !names.has(name))
      .map((item) => fromService(site, item)),
  ];
}
