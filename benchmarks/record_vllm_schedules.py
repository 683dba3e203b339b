"""Record what vLLM's own scheduler does with small loads, for `tests/serving/test_vllm_schedules.py`.

    envs/vllm/bin/python benchmarks/record_vllm_schedules.py tests/serving/vllm_schedules.jsonl

The interpreter needs vLLM's released wheel and a CPU build of torch. No model runs: every step takes one
tick.
"""

# ruff: noqa: E402
import json
import random
import sys
import tempfile
from collections import deque
from pathlib import Path
from typing import Any

import torch
import vllm
import vllm.platforms
from vllm.platforms.cpu import CpuPlatform


class SchedulerOnly(CpuPlatform):
    @classmethod
    def check_and_update_config(cls, vllm_config: Any) -> None:
        """No model runs, so it needs none of the CPU's kernels or defaults."""


vllm.platforms._current_platform = SchedulerOnly()

from vllm.config import CacheConfig, ModelConfig, SchedulerConfig, VllmConfig
from vllm.sampling_params import SamplingParams
from vllm.utils.hashing import sha256
from vllm.v1.core.kv_cache_utils import get_request_block_hasher, init_none_hash
from vllm.v1.core.sched.async_scheduler import AsyncScheduler
from vllm.v1.core.sched.scheduler import Scheduler
from vllm.v1.core.single_type_kv_cache_manager import FullAttentionManager
from vllm.v1.kv_cache_interface import AttentionSpec, KVCacheConfig, KVCacheGroup, ManagerConfig
from vllm.v1.outputs import ModelRunnerOutput
from vllm.v1.request import Request
from vllm.v1.structured_output import StructuredOutputManager

BLOCK_SIZE, HASH_BLOCK_TOKENS, MAX_MODEL_LEN = 16, 32, 1024
MODEL = {"model_type": "llama", "architectures": ["LlamaForCausalLM"], "num_hidden_layers": 1}
LOADS = {  # the token budget, max_num_seqs, blocks, families of prompts, and ticks between arrivals
    "chunking": (96, 64, 2000, 0, 2),
    "max_num_seqs": (256, 4, 2000, 0, 2),
    "prefix hits": (128, 64, 2000, 3, 3),
    "evicted prefixes": (256, 64, 70, 6, 14),
    "pre-emption": (128, 64, 48, 0, 3),
    "pre-emption with prefixes": (128, 64, 48, 3, 3),
}


def drawn_requests(name: str, families: int, gap: int, count: int = 24) -> list[list[Any]]:
    """Rows of an arrival, the two lengths, and the ids of the prompt's whole blocks."""
    draw, requests, tick = random.Random(name), [], 0
    for index in range(count):
        input_len, family, shared = draw.randint(2, 260), draw.randrange(families or 1), draw.randint(1, 6)
        blocks = range(input_len // HASH_BLOCK_TOKENS if families else 0)
        ids = [100 * (family if block < shared else families + index) + block for block in blocks]
        requests.append([tick, input_len, draw.choice([1, 2, 9, 30, 70]), ids])
        tick += draw.randint(0, 2 * gap)
    return requests


def new_scheduler(folder: str, budget: int, max_num_seqs: int, blocks: int, is_async: bool) -> Scheduler:
    config = VllmConfig(
        model_config=ModelConfig(folder, skip_tokenizer_init=True, max_model_len=MAX_MODEL_LEN),
        scheduler_config=SchedulerConfig(
            max_num_batched_tokens=budget,
            max_num_seqs=max_num_seqs,
            max_model_len=MAX_MODEL_LEN,
            is_encoder_decoder=False,
        ),
        cache_config=CacheConfig(block_size=BLOCK_SIZE, enable_prefix_caching=True),
    )
    config.scheduler_config.async_scheduling = is_async
    config.cache_config.num_gpu_blocks = blocks + 1  # one is never handed out
    spec = AttentionSpec(block_size=BLOCK_SIZE, num_kv_heads=1, head_size=1, dtype=torch.float32)
    manager = ManagerConfig(FullAttentionManager, FullAttentionManager.Params())
    cache = KVCacheConfig(blocks + 1, [], [KVCacheGroup({"layer": spec}, manager, BLOCK_SIZE)])
    kind = AsyncScheduler if is_async else Scheduler
    return kind(config, cache, StructuredOutputManager(config), BLOCK_SIZE)


def vllm_request(index: int, input_len: int, output_len: int, ids: list[int]) -> Request:
    tokens = [each for each in ids for _ in range(HASH_BLOCK_TOKENS)]
    tokens += [10_000 + index] * (input_len - len(tokens))
    parameters = SamplingParams(max_tokens=output_len, ignore_eos=True)
    hasher = get_request_block_hasher(BLOCK_SIZE, sha256)
    return Request(str(index), tokens, parameters, None, block_hasher=hasher)


def record(scheduler: Scheduler, rows: list[list[Any]], depth: int) -> dict[str, Any]:
    """As `EngineCore` steps. A batch is its tick, then each sequence's request, tokens and context."""
    requests = [vllm_request(index, *row[1:]) for index, row in enumerate(rows)]
    in_flight: deque[Any] = deque()
    batches, finished, tick = [], {}, 0
    while len(finished) < len(rows):
        for row, request in zip(rows, requests, strict=True):
            if row[0] == tick:
                scheduler.add_request(request)
        while True:
            while in_flight and in_flight[0][0] <= tick:
                scheduler.update_from_output(*in_flight.popleft()[1:])
            finished = {each.request_id: tick for each in requests if each.is_finished()} | finished
            while len(in_flight) < depth and scheduler.get_num_unfinished_requests():
                output = scheduler.schedule()
                counts = output.num_scheduled_tokens
                batch = [[int(id), n, requests[int(id)].num_computed_tokens - n] for id, n in counts.items()]
                is_whole = (requests[index].num_tokens <= context + n for index, n, context in batch)
                tokens = [[20_000 + row[0]] * is_done for row, is_done in zip(batch, is_whole, strict=True)]
                end = max(tick, in_flight[-1][0] if in_flight else 0) + bool(batch)
                in_flight.append((end, output, ModelRunnerOutput(list(counts), tokens)))
                batches += [[tick, *batch]] * bool(batch)
            if not in_flight or in_flight[0][0] > tick:
                break
        tick += 1
    return {
        "finished": [finished[request.request_id] for request in requests],
        "preemptions": [request.num_preemptions for request in requests],
        "batches": batches,
    }


def main() -> None:
    init_none_hash(sha256)
    with tempfile.TemporaryDirectory() as folder, Path(sys.argv[1]).open("w") as file:
        Path(folder, "config.json").write_text(json.dumps(MODEL))
        for name, (budget, max_num_seqs, blocks, families, gap) in LOADS.items():
            for lookahead_steps in (0, 1):
                rows = drawn_requests(name, families, gap)
                scheduler = new_scheduler(folder, budget, max_num_seqs, blocks, bool(lookahead_steps))
                load = {"name": name, "vllm": vllm.__version__, "lookahead_steps": lookahead_steps}
                load |= {"max_num_batched_tokens": budget, "max_num_seqs": max_num_seqs, "blocks": blocks}
                load |= {"block_size": BLOCK_SIZE, "hash_block_tokens": HASH_BLOCK_TOKENS, "requests": rows}
                recorded = load | record(scheduler, rows, 1 + lookahead_steps)
                print(json.dumps(recorded, separators=(",", ":")), file=file)


if __name__ == "__main__":
    main()
