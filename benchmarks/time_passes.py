"""Time real models' passes on this machine: python benchmarks/time_passes.py passes.csv [MODEL ...]

Each model is transformers' own, built from its config with random weights. A forward pass is timed as Python
runs it and, on CUDA, as a graph, which leaves out the host.
"""

import csv
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

import torch
from transformers import AttentionInterface, AutoConfig, AutoModelForCausalLM, DynamicCache
from transformers.integrations.sdpa_attention import sdpa_attention_forward

from tensor_cast.calibration.bench_timer import time_us
from tensor_cast.formats import GIB
from tensor_cast.models.source import find_model

MODELS = [
    "Qwen/Qwen3-0.6B",
    "meta-llama/Llama-3.2-3B-Instruct",
    "Qwen/Qwen3-8B",
    "microsoft/phi-4",
    "Qwen/Qwen3-30B-A3B",
]
CUDA = torch.cuda.is_available()
DEVICE = torch.device("cuda" if CUDA else "cpu")
PROMPT_LENS = (16, 128, 512, 2048, 8192) if CUDA else (1, 16, 64, 128, 256, 512, 1000)
DECODES = ((1, 1024), (16, 1024), (64, 1024), (8, 8192)) if CUDA else ()
TRAINED_LENS = (512, 2048, 4096) if CUDA else ()
COLUMNS = ["model", "pass", "batch", "query_len", "context_len", "eager_ms", "graph_ms", "activations_gib"]

# Under graph capture transformers would build a mask for "sdpa", which takes a slower kernel.
AttentionInterface.register("unmasked", sdpa_attention_forward)


def write_in_place(cache: DynamicCache, keys: torch.Tensor, values: torch.Tensor, index: int, *_, **__):
    """Overwrite the last token, as an engine writes its cache. DynamicCache would copy all of it."""
    layer = cache.layers[index]
    layer.keys[:, :, -1:], layer.values[:, :, -1:] = keys, values
    return layer.keys, layer.values


def build(name: str) -> torch.nn.Module:
    config = AutoConfig.for_model(**find_model(name).config)
    dtype = torch.bfloat16 if CUDA else torch.float32
    with DEVICE:
        return AutoModelForCausalLM.from_config(config, dtype=dtype, attn_implementation="unmasked")


def wall_ms(call: Callable[[], object]) -> float:
    torch.cuda.synchronize()
    start_s = time.perf_counter()
    call()
    torch.cuda.synchronize()
    return 1e3 * (time.perf_counter() - start_s)


def measure(call: Callable[[], object], graph: bool) -> list[float | None]:
    if not CUDA:
        return [time_us([call], DEVICE) / 1e3, None, None]
    call()
    torch.cuda.reset_peak_memory_stats()
    resident_bytes = torch.cuda.memory_allocated()
    eager_ms = median(wall_ms(call) for _ in range(5))
    activations_gib = (torch.cuda.max_memory_allocated() - resident_bytes) / GIB
    graph_ms = time_us([call], DEVICE) / 1e3 if graph else None
    return [eager_ms, graph_ms, activations_gib]


def passes(model: torch.nn.Module) -> Iterator[list]:
    def tokens(batch: int, length: int) -> torch.Tensor:
        return torch.randint(model.config.vocab_size, (batch, length), device=DEVICE)

    model.eval()
    for length in PROMPT_LENS:
        with torch.no_grad():
            call = partial(model, tokens(1, length), logits_to_keep=1, use_cache=False)
            yield ["prefill", 1, length, 0, *measure(call, graph=True)]

    for batch, context in DECODES:
        with torch.no_grad(), suppress(torch.OutOfMemoryError):
            cache = DynamicCache()
            model(tokens(1, context + 1), past_key_values=cache, logits_to_keep=1)
            cache.batch_repeat_interleave(batch)
            cache.update = partial(write_in_place, cache)
            call = partial(model, tokens(batch, 1), past_key_values=cache)
            yield ["decode", batch, 1, context, *measure(call, graph=True)]
        del cache.layers[:]

    def train(batch: torch.Tensor, backward: bool) -> None:
        loss = model(batch, labels=batch, use_cache=False).loss
        if backward:
            loss.backward()

    model.train()
    for length in TRAINED_LENS:
        for name, backward in (("train_forward", False), ("train_forward_backward", True)):
            with suppress(torch.OutOfMemoryError):
                yield [name, 1, length, 0, *measure(partial(train, tokens(1, length), backward), graph=False)]
        model.zero_grad()


def main(path: str, *names: str) -> None:
    is_new = not Path(path).exists()
    with Path(path).open("a", buffering=1, newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        if is_new:
            table.writerow(COLUMNS)
        for name in names or MODELS:
            for row in passes(build(name)):
                table.writerow([name, *(float(f"{x:.4g}") if isinstance(x, float) else x for x in row)])


if __name__ == "__main__":
    main(*sys.argv[1:])
