"""Download SmolLM3 from Hugging Face and write it as GGUF, for llama-quantize.

llama.cpp's own converter is not packaged with its programs, and needs PyTorch.
Usage: convert.py REPOSITORY WEIGHTS_FOLDER OUTPUT.gguf
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import snapshot_download
from numpy.typing import NDArray

ARCHITECTURE = gguf.MODEL_ARCH.SMOLLM3


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def tensors(folder: Path) -> Iterator[tuple[str, NDArray[np.uint16]]]:
    """Yield each bfloat16 tensor as its raw bits, mapped and not read."""
    for path in sorted(folder.glob("*.safetensors")):
        with path.open("rb") as file:
            size = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(size))
        header.pop("__metadata__", None)
        for name, entry in header.items():
            if entry["dtype"] != "BF16":
                sys.exit(f"{name} is {entry['dtype']}; only BF16 weights are supported")
            start = 8 + size + entry["data_offsets"][0]
            yield name, np.memmap(path, np.uint16, "r", start, tuple(entry["shape"]))


def interleave(weights: NDArray[np.uint16], heads: int) -> NDArray[np.uint16]:
    """Reorder rows: Hugging Face rotates the halves of a head, and llama.cpp rotates neighbours."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_shape(out: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    out.add_vocab_size(config["vocab_size"])


def add_tokenizer(out: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = read_json(folder / "tokenizer.json")
    vocabulary = {number: (text, gguf.TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    for token in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
        vocabulary[token["id"]] = (token["content"], kind)
    texts, kinds = zip(*(vocabulary[number] for number in range(len(vocabulary))))
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smaug-bpe")  # Llama 3's splitting, with no start token.
    out.add_token_list(list(texts))
    out.add_token_types(list(kinds))
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(out)


def add_weights(out: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(ARCHITECTURE, config["num_hidden_layers"])
    for name, bits in tensors(folder):
        target = names.get_name(name, try_suffixes=(".weight",))
        if target is None:
            sys.exit(f"GGUF has no place for the tensor {name}")
        if bits.ndim == 1:
            out.add_tensor(target, (bits.astype(np.uint32) << 16).view(np.float32))
            continue
        if name.endswith("q_proj.weight"):
            bits = interleave(bits, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            bits = interleave(bits, config["num_key_value_heads"])
        out.add_tensor(target, bits, raw_dtype=gguf.GGMLQuantizationType.BF16)


def main(repository: str, folder: Path, output: Path) -> None:
    snapshot_download(repository, local_dir=folder, allow_patterns=["*.safetensors", "*.json", "*.jinja"])
    config = read_json(folder / "config.json")
    if config["model_type"] != "smollm3":
        sys.exit(f"{repository} is not a SmolLM3 model; for another, set MODEL_FILE to its GGUF file")
    out = gguf.GGUFWriter(output, gguf.MODEL_ARCH_NAMES[ARCHITECTURE])
    out.add_name(repository)
    add_shape(out, config)
    add_tokenizer(out, folder)
    add_weights(out, folder, config)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
