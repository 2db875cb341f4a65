// Safetensors sorts a model's names. For Llama and its kin, the order in which transformers makes them is known.

const MODEL_TYPES: readonly unknown[] = ["llama", "mistral", "qwen2", "qwen3"];

const IN_LAYER = [
  ...["q_proj", "k_proj", "v_proj", "o_proj", "q_norm", "k_norm"].map((name) => `self_attn.${name}`),
  ...["gate_proj", "up_proj", "down_proj"].map((name) => `mlp.${name}`),
  "input_layernorm",
  "post_attention_layernorm",
];
const IN_MODEL = ["model.embed_tokens", "model.layers", "model.norm", "lm_head"];

function placeOf(name: string): number[] {
  const [, module, layer, part, kind] = /^(.+?)(?:\.(\d+)\.(.+))?\.(weight|bias)$/.exec(name) ?? [""];
  return [
    IN_MODEL.indexOf(module),
    Number(layer ?? 0),
    part ? IN_LAYER.indexOf(part) : 0,
    Number(kind === "bias"),
  ];
}

/** Undefined unless the type of model and every one of the names is known. */
export function inTransformersOrder<Item extends { readonly name: string }>(
  items: readonly Item[],
  modelType: unknown,
): Item[] | undefined {
  if (!MODEL_TYPES.includes(modelType)) return undefined;
  const placed = items.map((item) => ({ item, place: placeOf(item.name) }));
  if (placed.some(({ place }) => place.includes(-1))) return undefined;
  return placed
    .sort((a, b) => a.place.map((part, at) => part - b.place[at]).find(Boolean) ?? 0)
    .map(({ item }) => item);
}
