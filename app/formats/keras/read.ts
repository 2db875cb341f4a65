// A .keras archive, or the index of weights that Keras saved in shards. The weights have the names that they have in
// a .weights.h5 file, however they were saved.
import { isPlainObject, setMember } from "../../torch/members.ts";
import { Tensor } from "../../torch/tensor.ts";
import { noteExtraBytes, noteOptionalExtra } from "../extras.ts";
import { readEnclosedHdf5 } from "../hdf5/read.ts";
import { neighbourOf, readNeighbours } from "../io/neighbours.ts";
import type { Source } from "../io/source.ts";
import { readJsonText } from "../json.ts";
import { METADATA, withHidden } from "../members.ts";
import { npz } from "../numpy/format.ts";
import { ZipArchive, firstEntryName } from "../zip/archive.ts";
import { joinShards, jsonIn, readIndex } from "./shards.ts";

/** The second is from Keras 2.12. */
const HDF5_WEIGHTS = ["model.weights.h5", "variables.h5"];
const NPZ_WEIGHTS = "model.weights.npz";
const INDEX = "model.weights.json";

const isArchive = (source: Source): boolean => firstEntryName(source.head(512)) !== undefined;

/** Keras 3 pickles a whole variable, where Keras 2 pickled its array. */
const valueOf = (variable: unknown): unknown =>
  isPlainObject(variable) && variable._value instanceof Tensor ? variable._value : variable;

/** Each entry is a pickled dictionary of one layer's variables, under that layer's path. */
function readNpzWeights(source: Source): object {
  const root = {};
  for (const [path, variables] of Object.entries(npz.read(source, {}) as object)) {
    let group: unknown = root;
    for (const name of path === "__root__" ? [] : path.split("/")) {
      if (isPlainObject(group) && !Object.hasOwn(group, name)) setMember(group, name, {});
      group = isPlainObject(group) ? group[name] : undefined;
    }
    if (!isPlainObject(group) || Object.hasOwn(group, "vars")) throw new Error(`"${path}" is there twice`);
    const named = isPlainObject(variables) && Object.entries(variables);
    setMember(
      group,
      "vars",
      named ? Object.fromEntries(named.map(([key, each]) => [key, valueOf(each)])) : variables,
    );
  }
  return root;
}

function readArchive(source: Source): object {
  const archive = new ZipArchive(source);
  const unused = new Set(archive.names);
  const take = <Result>(name: string, read: (entry: Source) => Result): Result => {
    unused.delete(name);
    return archive.use(name, read);
  };
  const readWeights = (): object => {
    const whole = HDF5_WEIGHTS.find((name) => archive.has(name));
    if (whole) return take(whole, readEnclosedHdf5);
    if (archive.has(NPZ_WEIGHTS)) return take(NPZ_WEIGHTS, readNpzWeights);
    if (!archive.has(INDEX))
      throw new Error(
        `it has no entry "${HDF5_WEIGHTS[0]}", so it is not a model that Keras saved with its weights`,
      );
    const index = take(INDEX, readIndex);
    return joinShards(index, new Map(index.shards.map((name) => [name, take(name, readEnclosedHdf5)])));
  };

  const weights = readWeights();
  const metadata = { ...(archive.has("metadata.json") && take("metadata.json", jsonIn)) };
  // Python writes NaN and Infinity in it, which JSON does not have.
  if (archive.has("config.json")) metadata.config = take("config.json", readJsonText);
  for (const name of unused) archive.use(name, (entry) => noteExtraBytes(`the entry "${name}"`, entry));
  if (Object.hasOwn(weights, METADATA)) throw new Error(`it has a weight named ${METADATA}`);
  return withHidden(weights, METADATA, metadata);
}

export function readKeras(source: Source): object {
  if (isArchive(source)) return readArchive(source);
  if (!/^\s*\{/.test(source.head(512).toString()))
    throw new Error("it is neither a zip archive nor HDF5, so it is damaged or was not saved by Keras");
  const index = readIndex(source);
  noteOptionalExtra("metadata in the index", index.metadata);
  return joinShards(index, readNeighbours(source, index.shards, "shard", readEnclosedHdf5));
}

export const kerasShards = (source: Source): string[] =>
  isArchive(source) ? [] : readIndex(source).shards.map((name) => neighbourOf(source, name));
