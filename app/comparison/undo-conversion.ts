// Undoes what llama.cpp's convert_hf_to_gguf.py does to a model's tensors, so that they can be compared with their
// source. Each result is a view, whose elements are worked out only as they are read.
import { copyOnWrite } from "../formats/encoded/joined.ts";
import { computed } from "../formats/encoded/lazy.ts";
import { METADATA } from "../formats/members.ts";
import type { Change, Conversion } from "../protocol/conversion.ts";
import { contiguousStrides } from "../torch/layout/shape.ts";
import { sub } from "../torch/operations/arithmetic.ts";
import { to } from "../torch/operations/conversion.ts";
import { Tensor, viewOf } from "../torch/tensor.ts";
import type { Publish } from "./describe-value.ts";

const ARCHITECTURES: Record<Change | "nothing", string> = {
  permuted: "arcee deci deepseek granite granitemoe llama llama-embed minicpm mistral3 olmo smollm3 xverse",
  plusOne: "gemma gemma2 gemma3 gemma-embedding nemotron qwen3next",
  transposed: "gpt2",
  nothing:
    "bert cohere2 command-r deepseek2 glm4moe gpt-oss llama4 olmo2 olmoe phi2 phi3 qwen2 qwen2moe qwen2vl qwen3 " +
    "qwen3moe qwen3vl stablelm starcoder starcoder2",
};

/** Hugging Face has the halves of each head one after the other, and llama.cpp takes a row from each in turn. */
function unpermuted(tensor: Tensor, heads: unknown): Tensor | undefined {
  const [[rows, ...rest], [step, ...steps]] = [tensor.sizes, tensor.strides];
  if (typeof heads !== "number" || !Number.isInteger(heads) || heads < 1 || tensor.ndim > 2) return undefined;
  const half = rows / heads / 2;
  if (!Number.isInteger(half) || tensor.numel() === 0) return undefined;
  const halves = viewOf(tensor, [heads, 2, half, ...rest], [2 * half * step, step, 2 * step, ...steps]);
  return viewOf(copyOnWrite(halves), tensor.sizes, contiguousStrides(tensor.sizes));
}

/** Null for a tensor that the change does not touch, and undefined if it cannot be undone. */
function undo(
  change: Change,
  name: string,
  tensor: Tensor,
  setting: (key: string) => unknown,
): Tensor | null | undefined {
  if (change === "plusOne")
    return name.endsWith("norm.weight") ? computed(() => sub(to(tensor, "float64"), 1)) : null;
  if (change === "transposed") {
    const isConv1d = /^blk\.\d+\.(attn_qkv|attn_output|ffn_up|ffn_down)\.weight$/.test(name);
    return isConv1d ? viewOf(tensor, tensor.sizes.toReversed(), tensor.strides.toReversed()) : null;
  }
  const [, layer, letter] = /^blk\.(\d+)\.attn_([qk])\.(?:weight|bias)$/.exec(name) ?? [];
  if (!layer) return null;
  const heads =
    (letter === "k" ? setting("attention.head_count_kv") : undefined) ?? setting("attention.head_count");
  return unpermuted(tensor, Array.isArray(heads) ? heads[Number(layer)] : heads);
}

/** `model` is what a GGUF file loads as. */
export function conversionOf(model: Readonly<Record<string, unknown>>, publish: Publish): Conversion {
  const metadata = model[METADATA] as Readonly<Record<string, unknown>>;
  const given = metadata["general.architecture"];
  const architecture = typeof given === "string" ? given : "";
  const change = (Object.keys(ARCHITECTURES) as (Change | "nothing")[]).find((each) =>
    ARCHITECTURES[each].split(" ").includes(architecture),
  );
  if (!change || change === "nothing") return { architecture, isKnown: !!change, undone: [] };
  const undone = Object.entries(model).flatMap(([name, tensor]): Conversion["undone"] => {
    if (!(tensor instanceof Tensor)) return [];
    const result = undo(change, name, tensor, (key) => metadata[`${architecture}.${key}`]);
    return result === null ? [] : [{ name, change, view: result && publish(result) }];
  });
  return { architecture, isKnown: true, undone };
}
