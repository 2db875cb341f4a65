// Weights that Keras has split over several HDF5 files. One layer's variables may lie in more than one.
import { isPlainObject, setMember } from "../../torch/members.ts";
import type { Source } from "../io/source.ts";
import { readJson } from "../json.ts";
import { ATTRIBUTES, checkDepth, hiddenOf } from "../members.ts";
import { withLabels } from "../labels.ts";

interface Index {
  /** The path of a layer's variables, and a shard that has some of them. */
  readonly places: [path: string, shard: string][];
  readonly shards: string[];
  readonly metadata: unknown;
}

export function jsonIn(source: Source): Record<string, unknown> {
  const parsed = readJson(source);
  if (isPlainObject(parsed)) return parsed;
  throw new Error("its JSON is not an object");
}

export function readIndex(source: Source): Index {
  const { weight_map: weightMap, metadata } = jsonIn(source);
  if (!isPlainObject(weightMap)) throw new Error('it has no "weight_map", so it is not an index of shards');
  const places = Object.entries(weightMap).flatMap(([path, shards]) =>
    [shards].flat().map((shard): [string, string] => {
      if (typeof shard === "string") return [path, shard];
      throw new Error(`it puts "${path}" in something that is not the name of a file`);
    }),
  );
  return { places, shards: [...new Set(places.map(([, shard]) => shard))], metadata };
}

function merge(whole: Record<string, unknown>, part: object, path: string, seen: Set<object>): void {
  checkDepth(path.split("/").length);
  if (seen.has(part)) throw new Error(`a shard has a link at "${path}", which Keras never writes`);
  seen.add(part);
  for (const [key, attributes] of hiddenOf(part))
    if (key === ATTRIBUTES) withLabels(whole, { attributes: Object.entries(attributes as object) });
  for (const [name, member] of Object.entries(part)) {
    const isNew = !Object.hasOwn(whole, name);
    if (isNew) setMember(whole, name, isPlainObject(member) ? {} : member);
    const group = whole[name];
    if (isPlainObject(group) && isPlainObject(member)) merge(group, member, `${path}/${name}`, seen);
    else if (!isNew) throw new Error(`two of its shards have "${path}/${name}"`);
  }
}

export function joinShards({ places }: Index, shards: ReadonlyMap<string, object>): object {
  for (const [path, shard] of places) {
    const found = path
      .split("/")
      .filter(Boolean)
      .reduce<unknown>(
        (group, name) => isPlainObject(group) && Object.hasOwn(group, name) && group[name],
        shards.get(shard),
      );
    if (!found) throw new Error(`its shard "${shard}" lacks "${path}"`);
  }
  const whole = {};
  for (const shard of shards.values()) merge(whole, shard, "", new Set());
  return whole;
}
