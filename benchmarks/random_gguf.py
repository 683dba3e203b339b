"""Writes GGUF files with random weights, which llama.cpp runs as fast as trained ones.

python benchmarks/random_gguf.py FOLDER
"""

import shutil
import subprocess
import sys
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import gguf
import numpy as np


class Sizes(NamedTuple):
    architecture: str = "llama"
    """Either llama or qwen3moe."""
    layers: int = 8
    hidden: int = 512
    heads: int = 8
    kv_heads: int = 2
    head_dim: int = 64
    intermediate: int = 1536
    vocab: int = 8192
    context: int = 8192
    experts: int = 0
    top_k: int = 0
    is_tied: bool = False


MODELS = {
    "dense-135m": Sizes("llama", 30, 576, 9, 3, 64, 1536, 49152, is_tied=True),
    "dense-60m": Sizes("llama", 12, 512, 8, 2, 64, 1536, 24576),
    "dense-230m": Sizes("llama", 16, 1024, 16, 4, 64, 2816, 24576),
    "experts-340m": Sizes("qwen3moe", 12, 768, 12, 4, 64, 256, 32768, experts=40, top_k=6),
}
"""The first has the sizes of SmolLM2-135M."""
_HIGH_BYTES = slice(3 + 128, 3 + 256)
"""These tokens are never the likeliest, since the server fails a request whose reply is not UTF-8."""


def write(path: Path, sizes: Sizes, tensors_per_file: int = 0) -> Path:
    """Write a model in 16 bits."""
    writer = gguf.GGUFWriter(path, sizes.architecture, split_max_tensors=tensors_per_file)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    writer.add_block_count(sizes.layers)
    writer.add_context_length(sizes.context)
    writer.add_embedding_length(sizes.hidden)
    writer.add_feed_forward_length(sizes.intermediate)
    writer.add_head_count(sizes.heads)
    writer.add_head_count_kv(sizes.kv_heads)
    writer.add_key_length(sizes.head_dim)
    writer.add_value_length(sizes.head_dim)
    writer.add_layer_norm_rms_eps(1e-5)
    if sizes.experts:
        writer.add_expert_count(sizes.experts)
        writer.add_expert_used_count(sizes.top_k)
        writer.add_expert_feed_forward_length(sizes.intermediate)
    _add_vocabulary(writer, sizes.vocab)
    random = np.random.default_rng(0)
    for name, shape in _shapes(sizes).items():
        values = random.standard_normal(shape, np.float32) * 0.02 + (len(shape) == 1)
        if name in ("token_embd", "output"):
            values[_HIGH_BYTES] = 0
        is_wide = len(shape) == 1 or name.endswith("gate_inp")
        writer.add_tensor(f"{name}.weight", values if is_wide else values.astype(np.float16))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def quantized(source: Path, mix: str) -> Path:
    """Return the file that `llama-quantize` makes of it."""
    path = source.with_name(f"{source.stem}-{mix}.gguf")
    if not path.exists():
        program = shutil.which("llama-quantize") or "llama-quantize"
        subprocess.run([program, source, path, mix, "1"], check=True, capture_output=True)
    return path


def model_file(folder: Path, name: str, mix: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    source = folder / f"{name}.gguf"
    return quantized(source if source.exists() else write(source, MODELS[name]), mix)


def _add_vocabulary(writer: gguf.GGUFWriter, size: int) -> None:
    """Its words are all the short runs of letters, so that any text has tokens."""
    kinds = gguf.TokenType
    special = {"<unk>": kinds.UNKNOWN, "<s>": kinds.CONTROL, "</s>": kinds.CONTROL}
    special |= {f"<0x{byte:02X}>": kinds.BYTE for byte in range(256)}
    runs = ("".join(letters) for count in range(5) for letters in product(ascii_lowercase, repeat=count))
    words = [f"▁{run}" for run in islice(runs, size - len(special))]
    writer.add_tokenizer_model("llama")
    writer.add_token_list([*special, *words])
    writer.add_token_types([*special.values(), *[kinds.NORMAL] * len(words)])
    writer.add_token_scores([0.0] * size)
    writer.add_bos_token_id(1)
    writer.add_eos_token_id(2)


def _shapes(sizes: Sizes) -> dict[str, tuple[int, ...]]:
    hidden, inner = sizes.hidden, sizes.intermediate
    queries, keys = sizes.heads * sizes.head_dim, sizes.kv_heads * sizes.head_dim
    layer = {
        "attn_norm": (hidden,),
        "attn_q": (queries, hidden),
        "attn_k": (keys, hidden),
        "attn_v": (keys, hidden),
        "attn_output": (hidden, queries),
        "ffn_norm": (hidden,),
    }
    matrices = {"ffn_gate": (inner, hidden), "ffn_up": (inner, hidden), "ffn_down": (hidden, inner)}
    if sizes.experts:
        layer |= {"attn_q_norm": (sizes.head_dim,), "attn_k_norm": (sizes.head_dim,)}
        layer |= {"ffn_gate_inp": (sizes.experts, hidden)}
        matrices = {f"{name}_exps": (sizes.experts, *shape) for name, shape in matrices.items()}
    shapes = {"token_embd": (sizes.vocab, hidden), "output_norm": (hidden,)}
    if not sizes.is_tied:
        shapes["output"] = (sizes.vocab, hidden)
    for index in range(sizes.layers):
        shapes |= {f"blk.{index}.{name}": shape for name, shape in (layer | matrices).items()}
    return shapes


if __name__ == "__main__":
    for name, mix in product(MODELS, ("q8_0", "q4_k_m")):
        print(model_file(Path(sys.argv[1]), name, mix))
