// An archive from `torch.export.save`, as the weights, buffers and constants of each model. No library but PyTorch reads one.
import { isPlainObject } from "../../torch/members.ts";
import { withKeyKinds } from "../dictionaries.ts";
import { noteExtra } from "../extras.ts";
import type { Source } from "../io/source.ts";
import { warnOfUnread } from "../members.ts";
import { Package } from "./package.ts";
import { compiledWeights, listedPayloads } from "./payloads.ts";

type Members = [name: string, value: unknown][];

function savedDictionary(archive: Package, entry: string): Members {
  const value = archive.saved(entry);
  if (isPlainObject(value)) return Object.entries(value);
  throw new Error(`its entry "${entry}" is not a dictionary`);
}

/** The entries that give a model's members, with the weights first. A group in the pattern is the model's name. */
const SOURCES: [pattern: RegExp, read: (archive: Package, entry: string) => Members][] = [
  [/^data\/weights\/([^/]+)_weights_config\.json$/, listedPayloads],
  [/^data\/constants\/([^/]+)_constants_config\.json$/, listedPayloads],
  // PyTorch 2.8.
  [/^data\/weights\/([^/]+)\.pt$/, savedDictionary],
  [/^data\/constants\/([^/]+)\.pt$/, savedDictionary],
  // Before that. The earliest named these .json, though they never were that.
  [/^serialized_state_dict\.(?:pt|json)$/, savedDictionary],
  [/^serialized_constants\.(?:pt|json)$/, savedDictionary],
  [/^data\/aotinductor\/([^/]+)\/weights_config\.json$/, compiledWeights],
];

function refusalFor({ names }: Package): Error {
  return new Error(
    names.some((name) => name.startsWith("data/aotinductor/"))
      ? "AOTInductor has compiled its weights into a library; save the exported program with torch.export.save"
      : "it is a zip archive with no weights, so torch.export.save did not write it",
  );
}

export function readPt2(file: Source): unknown {
  const archive = new Package(file);
  const models = new Map<string, Map<string, unknown>>();
  for (const [pattern, read] of SOURCES) {
    for (const entry of archive.names) {
      const match = pattern.exec(entry);
      if (!match) continue;
      const model = match.at(1) ?? "model";
      const members = models.get(model) ?? new Map<string, unknown>();
      models.set(model, members);
      for (const [name, value] of read(archive, entry)) {
        if (members.has(name)) noteExtra(`another ${name}`, () => value);
        else members.set(name, value);
      }
    }
  }
  if (models.size === 0) throw refusalFor(archive);
  archive.noteUnused();
  const objects = [...models].map(
    ([model, members]) => [model, withKeyKinds(Object.fromEntries(members))] as const,
  );
  const value = objects.length === 1 ? objects[0][1] : withKeyKinds(Object.fromEntries(objects));
  warnOfUnread(value);
  return value;
}
