"""The core against vLLM's own scheduler, as `benchmarks/record_vllm_schedules.py` recorded it."""

import json
from pathlib import Path

import numpy as np
import pytest

from tensor_cast.serving.core.config import KVLayout, PoolConfig, SchedulerConfig
from tensor_cast.serving.core.simulator import Simulator
from tensor_cast.serving.core.step_cost import StepCost
from tensor_cast.tape import Recorder
from tensor_cast.workload.prefixes import hashed_spans, with_own_spans
from tensor_cast.workload.requests import Workload

LOADS = list(map(json.loads, Path(__file__).with_name("vllm_schedules.jsonl").read_text().splitlines()))


def submitted(load):
    """A simulator whose every step takes a second."""
    pool = PoolConfig(
        SchedulerConfig(load["max_num_batched_tokens"], load["max_num_seqs"]),
        KVLayout(load["blocks"] * load["block_size"], load["block_size"], bytes_per_token=1),
        StepCost(Recorder().finish([1e6])),
        lookahead_steps=load["lookahead_steps"],
    )
    arrivals, inputs, outputs, ids = zip(*load["requests"], strict=True)
    inputs, outputs, size = np.array(inputs, np.int32), np.array(outputs, np.int32), load["hash_block_tokens"]
    workload = Workload.of(np.array(arrivals, float), inputs, outputs)
    if any(ids):
        ids = [row[: length // size] for row, length in zip(ids, inputs, strict=True)]
        flat = np.array([each for row in ids for each in row], np.uint64)
        shared, deepest = hashed_spans(flat, np.array([*map(len, ids)]), size)
        spans, prefix = with_own_spans(shared, deepest, workload.parent, 0 * inputs, inputs + outputs)
        workload = workload._replace(spans=spans, prefix=prefix)
    simulator = Simulator([pool], 0, 10**6, print)
    simulator.submit(workload)
    return simulator


@pytest.mark.parametrize(
    "load", LOADS, ids=lambda load: f"{load['name']}, look-ahead {load['lookahead_steps']}"
)
def test_every_step_is_the_one_that_vllm_schedules(load):
    simulator, expected, by_tick = submitted(load), np.zeros(3), {}
    for tick, *sequences in load["batches"]:
        _, tokens, contexts = np.array(sequences).T
        by_tick[tick] = expected = np.add(expected, [len(sequences), tokens.sum(), contexts.sum()])
    totals = simulator.pools[0].totals
    for tick, expected in by_tick.items():
        simulator.advance_to(tick)
        sequences, tokens = totals.chunks + totals.decodes, totals.prompt_tokens + totals.decodes
        assert [sequences, tokens, totals.chunk_context + totals.decode_context] == expected.tolist(), tick
    log = simulator.run()
    assert [time_us / 1e6 for time_us in log.finished_us] == load["finished"]
    assert list(log.preemptions) == load["preemptions"]


def test_the_recordings_have_what_they_are_named_for():
    assert len(LOADS) == 12
    for load in LOADS:
        starts = {index: context for _, *batch in reversed(load["batches"]) for index, _, context in batch}
        assert any(starts.values()) == ("prefix" in load["name"])
        assert any(load["preemptions"]) or "pre-emption" not in load["name"]
        assert any(tokens > 1 < context for _, *batch in load["batches"] for _, tokens, context in batch)
