import { type editor, languages, type Position } from "monaco-editor/editor.js";
import prettyBytes from "pretty-bytes";
import { literal, visible } from "../../app/protocol/plain-text.ts";
import { request } from "../state/bridge.ts";
import { codeBlock } from "./hover-provider.ts";
import { liveValue } from "./live-values.ts";
import { cellOf, type MountedCell, rangeIn } from "./models.ts";
import { ask } from "./service-client.ts";
import type { Completion, Completions, Description } from "./service/answers.ts";

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

interface Item extends languages.CompletionItem {
  readonly describe?: () => Promise<Description | undefined>;
}

/** Where the caret is, and what the service found there. */
interface Site {
  readonly cell: MountedCell;
  readonly model: editor.ITextModel;
  readonly offset: number;
  readonly found: Completions;
}

/** Monaco draws `$(name)` in a label as an icon. */
function labelOf(name: string): string {
  return visible(name).replace(/\$\(/g, "$\u200b(");
}

/** The text between a string's quotes. */
function escaped(text: string, quote: string): string {
  const inner = literal(text).slice(1, -1);
  return quote === '"' ? inner : inner.replaceAll(quote, `\\${quote}`).replaceAll("${", "\\${");
}

/** A name that cannot follow a dot takes the dot's place, in brackets. */
function spelling(
  { model, offset, found }: Site,
  name: string,
): Pick<Item, "insertText" | "filterText" | "range"> {
  const { range, quote, dot } = found;
  const from = (start: number): Item["range"] => ({
    insert: rangeIn(model, { start, end: offset }),
    replace: rangeIn(model, { start, end: range.end }),
  });
  if (quote)
    return { insertText: escaped(name, quote), filterText: escaped(name, quote), range: from(range.start) };
  if (dot === undefined || IDENTIFIER.test(name)) return { insertText: name, range: from(range.start) };
  const isOptional = model.getValue()[dot - 1] === "?";
  return {
    insertText: `${isOptional ? "." : ""}[${literal(name)}]`,
    filterText: `.${name}`,
    range: from(dot),
  };
}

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

async function namesAt(site: Site): Promise<Item[]> {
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

/** Only the notebook's folder and those inside it can be listed. */
async function filesAt(site: Site, typed: string): Promise<Item[]> {
  const folder = typed.slice(0, typed.lastIndexOf("/") + 1);
  if (folder.startsWith("/")) return [];
  const path = folder.split("/").filter((name) => name !== "" && name !== ".");
  const listing = await request("folder/list", { tabId: site.cell.notebookId, path }).catch(() => undefined);
  const range = { ...site.found.range, start: site.found.range.start + folder.length };
  return (listing?.entries ?? []).map(({ name, kind, bytes }) => {
    const isFolder = kind === "folder";
    return {
      label: { label: labelOf(name), description: isFolder ? undefined : prettyBytes(bytes) },
      kind: isFolder ? Kind.Folder : Kind.File,
      ...spelling({ ...site, found: { ...site.found, range } }, isFolder ? `${name}/` : name),
      command: isFolder ? { id: "editor.action.triggerSuggest", title: "List the folder" } : undefined,
    };
  });
}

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
