import { type editor, languages, type Position } from "monaco-editor/editor.js";
import { codeBlock } from "../hover-provider.ts";
import { cellOf } from "../models.ts";
import { ask } from "../service-client.ts";
import { filesAt } from "./files.ts";
import { namesAt } from "./names.ts";
import type { Item } from "./site.ts";

async function itemsAt(
  model: editor.ITextModel,
  position: Position,
  trigger: string | undefined,
): Promise<Item[]> {
  const [cell, offset] = [cellOf(model), model.getOffsetAt(position)];
  const found = cell && (await ask(cell, model.getValue(), "completions", offset));
  // A closing quote or a division asks for nothing.
  if (!found || model.isDisposed() || (trigger && trigger !== "." && !found.quote)) return [];
  const site = { cell, model, offset, found };
  if (!found.file) return namesAt(site);
  return trigger && !found.file.isExpected ? [] : filesAt(site, found.file.typed);
}

languages.registerCompletionItemProvider("typescript", {
  triggerCharacters: [".", '"', "'", "/"],
  provideCompletionItems: async (model, position, { triggerCharacter }) => ({
    suggestions: await itemsAt(model, position, triggerCharacter),
  }),
  async resolveCompletionItem(item: Item) {
    const found = await item.describe?.();
    return found ? { ...item, documentation: { value: `${codeBlock(found.code)}\n\n${found.docs}` } } : item;
  },
});
