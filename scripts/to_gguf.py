#!/usr/bin/env python3
"""Fetches a Llama-shaped chat model or a BERT embedding model and writes it as GGUF.

usage: to_gguf.py HUGGING_FACE_NAME OUTPUT.gguf

conda-forge's llama.cpp comes without its converter, which would also need PyTorch.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download


def load_json(name: str, file: str) -> Any:
    return json.loads(Path(hf_hub_download(name, file)).read_text(encoding="utf-8"))


def tensors(name: str) -> Iterator[tuple[str, Any]]:
    """Read by hand, since NumPy has no bfloat16."""
    data = np.memmap(hf_hub_download(name, "model.safetensors"), mode="r")
    size = int.from_bytes(data[:8].tobytes(), "little")
    for key, entry in json.loads(data[8 : 8 + size].tobytes()).items():
        if entry.get("dtype") not in ("BF16", "F32"):
            continue
        start, end = (8 + size + offset for offset in entry["data_offsets"])
        raw = data[start:end]
        if entry["dtype"] == "BF16":
            raw = raw.view(np.uint16).astype(np.uint32) << 16
        yield key, raw.view(np.float32).reshape(entry["shape"])


def describe_llama(writer: Any, name: str, config: Any, tokenizer: Any, words: list[str]) -> None:
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(words)
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(load_json(name, "tokenizer_config.json")["chat_template"])


def describe_bert(writer: Any, config: Any, words: list[str]) -> None:
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    writer.add_tokenizer_model("bert")
    writer.add_token_type_count(config["type_vocab_size"])
    # llama.cpp marks the start of a word, where WordPiece marks a continuation.
    writer.add_token_list(
        [w if re.fullmatch(r"\[.+\]", w) else w[2:] if w[:2] == "##" else "▁" + w for w in words]
    )


def interleave_rotary(weight: Any, heads: int) -> Any:
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def convert(name: str, output: Path) -> None:
    config, tokenizer = load_json(name, "config.json"), load_json(name, "tokenizer.json")
    kind = config["model_type"]
    architecture = {"llama": gguf.MODEL_ARCH.LLAMA, "bert": gguf.MODEL_ARCH.BERT}[kind]
    writer = gguf.GGUFWriter(output, kind, use_temp_file=True)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    vocabulary = tokenizer["model"]["vocab"]
    words = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_token_types(
        [gguf.TokenType.CONTROL if word in special else gguf.TokenType.NORMAL for word in words]
    )
    if kind == "llama":
        describe_llama(writer, name, config, tokenizer, words)
    else:
        describe_bert(writer, config, words)

    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for key, weight in tensors(name):
        if key.startswith("pooler."):
            continue
        if key.endswith("q_proj.weight"):
            weight = interleave_rotary(weight, config["num_attention_heads"])
        if key.endswith("k_proj.weight"):
            weight = interleave_rotary(weight, config["num_key_value_heads"])
        if kind == "llama" and weight.ndim == 2:
            weight = weight.astype(np.float16)
        writer.add_tensor(names.get_name(key, (".weight", ".bias")), np.asarray(weight))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    convert(sys.argv[1], Path(sys.argv[2]))
