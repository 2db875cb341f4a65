"""Writes converted.zip: tiny models, each with the GGUF file that llama.cpp's converter would make of it.

The names are the gguf package's own. Run it in this folder.
"""
import os
import tempfile
import zipfile

import gguf
import numpy as np
from safetensors.numpy import save

rng = np.random.default_rng(0)
ATTENTION = {"self_attn.q_proj": (16, 32), "self_attn.k_proj": (8, 32), "self_attn.v_proj": (8, 32)}
HEADS = {"q_proj": 4, "k_proj": 2}


def weights(prefix, shapes):
    return {f"{prefix}{name}.weight": rng.normal(size=shape).astype(np.float16) for name, shape in shapes.items()}


def interleaved(array, heads):
    halves = np.split(array.reshape(heads, -1, *array.shape[1:]), 2, axis=1)
    return np.stack(halves, axis=2).reshape(array.shape)


def convert(architecture, source, quantised=False):
    names = gguf.get_tensor_name_map(getattr(gguf.MODEL_ARCH, architecture.upper()), 1)
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "model.gguf")
        writer = gguf.GGUFWriter(path, architecture)
        writer.add_head_count(4)
        writer.add_head_count_kv(2)
        writer.add_token_list([f"token {index}" for index in range(120)])
        for name, array in source.items():
            if ".experts.0." in name:
                array = np.stack([source[name.replace(".experts.0.", f".experts.{index}.")] for index in range(2)])
                name = name.replace(".experts.0.", ".experts.")
            elif ".experts." in name or (name == "lm_head.weight" and "model.embed_tokens.weight" in source):
                continue
            module = name.split(".")[-2]
            if architecture == "llama" and module in HEADS:
                array = interleaved(array, HEADS[module])
            if architecture == "gpt2" and module.startswith("c_") and name.endswith("weight"):
                array = array.T.copy()
            if array.ndim == 1:
                array = array.astype(np.float32) + (architecture == "gemma2")
            kind = gguf.GGMLQuantizationType.Q8_0 if quantised and array.ndim > 1 else None
            array = gguf.quantize(array, kind) if kind else array
            writer.add_tensor(names.get_name(name, (".weight", ".bias")), array, raw_dtype=kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
        with open(path, "rb") as file:
            return file.read()


llama = weights("model.", {"embed_tokens": (3, 32), "norm": 32})
llama |= weights("model.layers.0.", ATTENTION | {"post_attention_layernorm": 32})
llama["model.layers.0.self_attn.k_proj.bias"] = np.arange(8, dtype=np.float16)
llama["lm_head.weight"] = llama["model.embed_tokens.weight"].copy()
norms = ["input", "post_attention", "pre_feedforward", "post_feedforward"]
models = {
    "llama": llama,
    "gemma2": weights("model.layers.0.", ATTENTION | {f"{name}_layernorm": 4 for name in norms}),
    "qwen3moe": weights(
        "model.layers.0.mlp.",
        {"gate": (2, 4)} | {f"experts.{index}.{name}_proj": (3, 4) for index in range(2) for name in ("up", "gate")},
    ),
    "gpt2": weights("transformer.h.0.", {"attn.c_attn": (2, 6), "attn.c_proj": (2, 2), "ln_1": 2}),
}
with zipfile.ZipFile("converted.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    for architecture, source in models.items():
        archive.writestr(architecture + ".safetensors", save(source, {"format": "pt"}))
        archive.writestr(architecture + ".gguf", convert(architecture, source))
    archive.writestr("llama-q8.gguf", convert("llama", llama, True))
    without_embedding = {name: array for name, array in llama.items() if "embed" not in name}
    archive.writestr("llama-output.gguf", convert("llama", without_embedding))
