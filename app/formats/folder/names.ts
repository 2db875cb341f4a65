// What the names of a folder's files tell. This imports no format, so that the window's file list can ask too.

const HOUSEKEEPING =
  /^(\.git|\.gitattributes|\.gitignore|\.cache|\.DS_Store|\._.*|\..*\.kindling-.*\.tmp|\.ipynb_checkpoints|__pycache__|Thumbs\.db)$/s;

/** Other programs keep these for themselves, and two copies of one folder seldom agree in them. */
export const isHousekeeping = (name: string): boolean => HOUSEKEEPING.test(name);

/** As in model-00002-of-00004.safetensors. With a variant, diffusers writes model.fp16-00001-of-00002.safetensors. */
const SHARD = /^(.+)-(\d{1,6})-of-(\d{1,6})((?:\.\w+)?\.(?:safetensors|bin|pt|pth))$/s;
const INDEX = /^(.+)(\.(?:safetensors|bin|pt|pth))\.index(\.\w+)?\.json$/s;

export interface Shard {
  /** The name that its set would have as one file. */
  readonly set: string;
  /** From 1. */
  readonly ordinal: number;
  readonly count: number;
}

export function shardNamed(name: string): Shard | undefined {
  const [, stem, ordinal, count, extension] = SHARD.exec(name) ?? [];
  // A set that is counted from 0 is not Hugging Face's.
  const isCounted = Number(ordinal) >= 1 && Number(ordinal) <= Number(count);
  return isCounted ? { set: stem + extension, ordinal: Number(ordinal), count: Number(count) } : undefined;
}

/** The names of all the shards in this one's set. */
export function shardsBeside(name: string): string[] {
  const [, stem, ordinal, count, extension] = SHARD.exec(name) ?? [];
  return Array.from(
    { length: Number(count) },
    (_, place) => `${stem}-${String(place + 1).padStart(ordinal.length, "0")}-of-${count}${extension}`,
  );
}

/** For an index, the name that its set would have as one file. */
export function setIndexedBy(name: string): string | undefined {
  const [, stem, extension, variant = ""] = INDEX.exec(name) ?? [];
  return stem && stem + variant + extension;
}

const STEMS = ["model", "pytorch_model", "diffusion_pytorch_model", "adapter_model"];
export const CONFIGS = ["config.json", "adapter_config.json", "trainer_state.json", "params.json"];
/** That of diffusers, which has a model in each of its folders. */
export const PIPELINE_INDEX = "model_index.json";
const WEIGHTS = /^([^.]+)(\.\w+)?\.(safetensors|bin)$/s;
const NO_DATA = /^[A-Z]+$|\.(json|md|txt|model|jinja|py)$/;

/** Lower is better, as Hugging Face chooses. Infinity for a name that it does not give to weights. */
function rankOf(set: string): number {
  const [, stem, variant, extension] = WEIGHTS.exec(set) ?? [];
  if (!STEMS.includes(stem)) return Infinity;
  return (stem === "adapter_model" ? 4 : 0) + (variant ? 2 : 0) + (extension === "bin" ? 1 : 0);
}

/** The name that a shard's or an index's set would have as one file, and any other name as it is. */
export const setOf = (name: string): string => shardNamed(name)?.set ?? setIndexedBy(name) ?? name;

export interface Model {
  /** The one file of its weights, or else their index, or else their first shard. */
  readonly weights: string;
  /** Files of other weights, such as the same in another format. */
  readonly others: readonly string[];
}

/**
 * A folder with these names is a model if it has weights and a config, or weights and no other data. Weights have one
 * of Hugging Face's names, or are the only safetensors file or set.
 */
export function modelAmong(names: readonly string[]): Model | undefined {
  const sets = [...new Set(names.map(setOf))];
  const hasConfig = CONFIGS.some((name) => names.includes(name));
  const [best] = sets.filter((set) => rankOf(set) < Infinity).sort((a, b) => rankOf(a) - rankOf(b));
  const safetensors = sets.filter((set) => set.endsWith(".safetensors"));
  const isSole = safetensors.length === 1 && (hasConfig || !names.includes(safetensors[0]));
  const set = best ?? (isSole ? safetensors[0] : undefined);
  if (set === undefined) return undefined;
  const isWeights = (name: string): boolean =>
    setOf(name) === set ||
    rankOf(setOf(name)) < Infinity ||
    /^(tf_model\.h5|flax_model\.msgpack|rust_model\.ot|consolidated\..*)$/.test(setOf(name));
  if (!hasConfig && !names.every((name) => isWeights(name) || NO_DATA.test(name) || isHousekeeping(name)))
    return undefined;
  const own = names.filter((name) => setOf(name) === set);
  const weights = own.includes(set) ? set : (own.find(setIndexedBy) ?? own[0]);
  const others = names.filter((name) => isWeights(name) && name !== weights);
  return { weights, others: weights === set ? others : others.filter((name) => !own.includes(name)) };
}
