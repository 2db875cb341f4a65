// llama.cpp's names for the tensors of a model from Hugging Face, Meta or Mistral. They are those of gguf's
// tensor_mapping.py, for the common architectures. Tensors that the converter splits or joins are left out, except for
// experts, so that they are never compared with the wrong elements.

/** What wraps a language model in a larger model or a checkpoint. A vision tower's layers are not the GGUF's. */
const WRAPPERS =
  /^((model|language_model|thinker|transformer|gpt_neox|bert|roberta|encoder|module|state_dict|model_state_dict|_orig_mod)\.)*/;

type Table = readonly (readonly [inGguf: string, inSource: string])[];

const OUTSIDE_LAYERS: Table = [
  ["token_embd", "embed_tokens tok_embeddings wte embed_in word_embeddings embeddings.word_embeddings"],
  ["token_embd_norm", "embeddings.LayerNorm word_embeddings_layernorm"],
  ["token_types", "embeddings.token_type_embeddings"],
  ["position_embd", "wpe embeddings.position_embeddings"],
  ["output_norm", "norm ln_f final_layernorm final_layer_norm"],
  ["output", "lm_head output embed_out"],
];

/** Where two of the source's tensors could take one name, the one that comes first here has it. */
const IN_LAYERS: Table = [
  ["attn_norm", "input_layernorm attention_norm ln_1"],
  ["attn_q", "self_attn.q_proj attention.wq attention.self.query"],
  ["attn_k", "self_attn.k_proj attention.wk attention.self.key"],
  ["attn_v", "self_attn.v_proj attention.wv attention.self.value"],
  ["attn_qkv", "self_attn.qkv_proj attn.c_attn"],
  [
    "attn_output",
    "self_attn.o_proj self_attn.dense self_attention.dense attention.wo attention.dense attention.output.dense attn.c_proj",
  ],
  ["attn_output_norm", "attention.output.LayerNorm"],
  ["attn_q_norm", "self_attn.q_norm self_attn.q_layernorm"],
  ["attn_k_norm", "self_attn.k_norm self_attn.k_layernorm"],
  ["attn_sinks", "self_attn.sinks"],
  ["attn_q_a", "self_attn.q_a_proj"],
  ["attn_q_a_norm", "self_attn.q_a_layernorm"],
  ["attn_q_b", "self_attn.q_b_proj"],
  ["attn_kv_a_mqa", "self_attn.kv_a_proj_with_mqa"],
  ["attn_kv_a_norm", "self_attn.kv_a_layernorm"],
  ["attn_kv_b", "self_attn.kv_b_proj"],
  ["ffn_norm", "pre_feedforward_layernorm ffn_norm ln_2 post_attention_layernorm"],
  ["post_attention_norm", "post_self_attn_layernorm post_attention_layernorm"],
  ["post_ffw_norm", "post_feedforward_layernorm post_mlp_layernorm"],
  ["layer_output_norm", "output.LayerNorm"],
  ["ffn_gate", "mlp.gate_proj feed_forward.w1 feed_forward.gate_proj"],
  [
    "ffn_up",
    "mlp.up_proj mlp.gate_up_proj mlp.c_fc mlp.fc1 mlp.dense_h_to_4h feed_forward.w3 feed_forward.up_proj intermediate.dense",
  ],
  [
    "ffn_down",
    "mlp.down_proj mlp.c_proj mlp.fc2 mlp.dense_4h_to_h feed_forward.w2 feed_forward.down_proj output.dense",
  ],
  [
    "ffn_gate_inp",
    "mlp.gate mlp.router block_sparse_moe.gate block_sparse_moe.router.layer feed_forward.gate feed_forward.router",
  ],
  ["exp_probs_b", "mlp.gate.e_score_correction"],
  ["ffn_gate_inp_shexp", "mlp.shared_expert_gate"],
  [
    "ffn_gate_shexp",
    "mlp.shared_expert.gate_proj mlp.shared_experts.gate_proj feed_forward.shared_expert.gate_proj",
  ],
  ["ffn_up_shexp", "mlp.shared_expert.up_proj mlp.shared_experts.up_proj feed_forward.shared_expert.up_proj"],
  [
    "ffn_down_shexp",
    "mlp.shared_expert.down_proj mlp.shared_experts.down_proj feed_forward.shared_expert.down_proj",
  ],
];

const IN_EXPERTS: Table = [
  ["ffn_gate_exps", "gate_proj w1"],
  ["ffn_up_exps", "up_proj w3"],
  ["ffn_down_exps", "down_proj w2"],
];

export interface LlamaName {
  readonly name: string;
  /** Of two claims to one name, or two names for one tensor, the lower wins. */
  readonly rank: number;
  /** Its index along the first dimension of that tensor. */
  readonly expert?: number;
}

function indexed(table: Table): Map<string, LlamaName[]> {
  const names = new Map<string, LlamaName[]>();
  const entries = table.flatMap(([name, sources]) => sources.split(" ").map((source) => [name, source]));
  for (const [rank, [name, source]] of entries.entries())
    names.set(source, [...(names.get(source) ?? []), { name, rank }]);
  return names;
}

const [outsideLayers, inLayers, inExperts] = [OUTSIDE_LAYERS, IN_LAYERS, IN_EXPERTS].map(indexed);

/** The names that a tensor of the source may have in a GGUF file. */
export function llamaNamesOf(sourceName: string): LlamaName[] {
  const [, path, kind = "weight"] = /^(.*?)(?:[._](weight|bias))?$/s.exec(sourceName.replace(WRAPPERS, ""))!;
  const [, layer, part] = /^(?:layers|layer|h)\.(\d+)\.(.+)$/.exec(path) ?? [];
  if (!layer)
    return (outsideLayers.get(path) ?? []).map(({ name, rank }) => ({ name: `${name}.${kind}`, rank }));
  const [, expert, projection] =
    /^(?:mlp|block_sparse_moe|feed_forward)\.experts\.(\d+)\.(.+)$/.exec(part) ?? [];
  return ((expert ? inExperts.get(projection) : inLayers.get(part)) ?? []).map(({ name, rank }) => ({
    name: `blk.${layer}.${name}.${kind}`,
    rank,
    expert: expert ? Number(expert) : undefined,
  }));
}

/** Meta and Mistral keep the rows of q and k in llama.cpp's order. */
export const hasLlamaRowOrder = (sourceName: string): boolean => /\.attention\.w[qk]\.\w+$/.test(sourceName);
