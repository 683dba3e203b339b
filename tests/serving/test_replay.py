import csv
import json
import math
import random
from collections import namedtuple

import numpy as np
import pytest

import tensor_cast as tc
from tensor_cast.cli.main import main
from tensor_cast.serving.core.simulator import Simulator
from tensor_cast.serving.pools import pool_configs

LLAMA, EXPERTS = "meta-llama/Llama-3.1-8B", "Qwen/Qwen3-30B-A3B"
Request = namedtuple("Request", ["arrival_s", "input_len", "output_len", "hash_ids"], defaults=[()])


def with_pool_of(tokens, **fields):
    """The fields, with as much reserved as leaves a pool of so many tokens."""
    fields = {"model": LLAMA, "device": "H100"} | fields
    reserved_gib = 0
    for _ in range(3):  # which pipeline stage is the fullest may change
        memory = tc.simulate(**fields, reserved_memory_gb=reserved_gib).deployment.memory
        reserved_gib += (memory.spare_bytes - memory.request_bytes(tokens)) / 2**30
    return fields | {"reserved_memory_gb": reserved_gib}


def test_a_hand_worked_schedule(engine_profile):
    fields = {"device": "H100", "engine_profile": engine_profile(), "max_num_batched_tokens": 1024}
    result = tc.replay(LLAMA, trace=[Request(0, 800, 3), Request(0, 1200, 1)], **fields)
    step_ms = result.deployment.step_ms
    ends_ms = np.cumsum([step_ms([800, 224], [0, 0]), step_ms([976, 1], [224, 800]), step_ms([1], [801])])
    first, second = result.requests()
    assert (first["ttft_ms"], second["ttft_ms"], first["e2e_s"] * 1e3) == pytest.approx(ends_ms)
    assert result.percentile("itl_ms", 100) == pytest.approx(ends_ms[1] - ends_ms[0])


def test_sglang_pauses_decoding_for_a_prompt(engine_profile):
    trace = [Request(0, 128, 100), Request(0.2, 4000, 1)]
    result = tc.replay(LLAMA, trace=trace, device="H100", engine="sglang", engine_profile=engine_profile())
    pause_ms = result.deployment.prefill_ms(4000) + result.deployment.decode_ms(1, 160)
    assert result.percentile("itl_ms", 100) == pytest.approx(pause_ms, rel=1e-3)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"engine": "sglang"},
        {"engine": "trtllm"},
        {"num_devices": 3, "pp": 3},
        {"num_devices": 10, "tp": 1, "pp": 5},
        {"model": EXPERTS, "num_devices": 2, "attention_dp": 2},
        {"model": "Qwen/Qwen3-8B", "speculative_tokens": 3, "draft_model": "Qwen/Qwen3-0.6B"},
        {"prefill_devices": 2, "decode_devices": 2, "tp": 1},
    ],
    ids=str,
)
def test_every_request_finishes_once_and_blocks_are_conserved(fields, seed):
    draw = random.Random(seed)
    requests = []
    for index in range(150):
        input_len, family, shared = draw.randint(1, 3000), draw.randrange(3), draw.randrange(5)
        ids = [
            100 * (family if block < shared else 3 + index) + block for block in range(input_len // 512 + 1)
        ]
        requests.append(Request(draw.uniform(0, 5), input_len, draw.choice([1, 2, 50, 900]), ids))
    routing = ["least_loaded", "round_robin", "prefix_aware"][seed]
    simulator = tc.replay(
        trace=requests, routing=routing, **with_pool_of(8000, **fields)
    ).served.run.simulator
    log = simulator.log
    assert min(log.finished_us) > 0 and simulator.num_settled == 150
    for rank in (rank for pool in simulator.pools for rank in pool.ranks):
        assert (rank.cache.free_bytes, len(rank.running)) == (rank.cache.capacity_bytes, 0)
    assert all(0 <= kv_used_share <= 1 for *_, kv_used_share in simulator.samples)
    assert not any(log.preemptions) or fields.get("engine") != "trtllm"
    assert any(log.preemptions) or "engine" in fields
    if not any(log.preemptions):  # every moment between a first token and a last lies in exactly one gap
        decoding_us = math.fsum(log.finished_us) - math.fsum(log.first_token_us)
        assert math.fsum(log.gap_sums_us) == pytest.approx(decoding_us, rel=1e-4)
    if "draft_model" not in fields:
        assert sum(log.gap_counts) == sum(request.output_len - 1 for request in requests)


def test_sglang_keeps_room_for_outputs_where_vllm_pre_empts():
    load = {"concurrency": 8, "num_requests": 8, "input_len": 100, "output_len": 1900}
    vllm, sglang = (
        tc.replay(**with_pool_of(8100, engine=name), **load).to_record() for name in ("vllm", "sglang")
    )
    assert (vllm["load/running"], vllm["requests/preemptions"] > 0) == (8, True)
    assert (sglang["load/running"], sglang["requests/preemptions"]) == (4, 0)


def test_a_pipeline_has_a_chunk_in_each_stage(engine_profile):
    fields = {"device": "H100", "num_devices": 2, "pp": 2, "engine_profile": engine_profile()}
    result = tc.replay(LLAMA, trace=[Request(0, 2048, 1)] * 20, max_num_batched_tokens=2048, **fields)
    # Half a step to fill it, then half a step for each prompt; the last stage also has the head.
    steps = result.percentile("ttft_ms", 100) / result.deployment.prefill_ms(2048)
    assert 10.5 <= steps < 11


def test_attention_ranks_step_together(engine_profile):
    fields = {"device": "H100", "num_devices": 2, "attention_dp": 2, "engine_profile": engine_profile()}
    result = tc.replay(EXPERTS, trace=[Request(0, 100, 200), Request(0.2, 8000, 1)], **fields)
    assert result.percentile("itl_ms", 100) > 0.5 * result.deployment.prefill_ms(8000)


def test_a_simulator_advances_in_parts_as_it_would_at_once():
    result = tc.replay(LLAMA, device="H100", request_rate=9, num_requests=200, output_len_std=100)
    (workload,) = result.served.run.workloads
    simulator = Simulator(pool_configs(result.scenario, result.placed.pools, True), 0, 10**6, print)
    simulator.submit(workload.head(50))
    tokens = simulator.advance_to(workload.arrival_s[49])
    assert 0 < simulator.num_settled < 50
    simulator.submit(
        workload._replace(**{name: getattr(workload, name)[50:] for name in workload._fields[:4]})
    )
    assert tokens + simulator.advance_to(1e9) == workload.output_len.sum()
    assert list(simulator.run().finished_us) == list(result.served.run.simulator.log.finished_us)


def test_hits_are_whole_blocks_and_never_the_last_token():
    trace = [
        Request(0, 1100, 2, [1, 2, 3]),
        Request(1, 1100, 2, [1, 2, 3]),
        Request(2, 1024, 2, [1, 2]),
        Request(3, 1100, 2, [1, 9, 8]),
    ]
    rows = tc.replay(LLAMA, trace=trace, device="H100").requests()
    assert [row["cached_tokens"] for row in rows] == [0, 1024, 1024 - 64, 512]


def test_a_full_pool_forgets_the_oldest_prefix_from_its_end():
    # The pool has 65 whole blocks, of which the second request takes 47.
    trace = [Request(0, 2100, 2, [1, 2, 3, 4]), Request(1, 3000, 2), Request(2, 2100, 2, [1, 2, 3, 4])]
    assert list(tc.replay(trace=trace, **with_pool_of(4200)).requests())[2]["cached_tokens"] == (65 - 47) * 64


def test_prefix_aware_routing_finds_the_cache():
    trace = [Request(n / 10, 2049, 99, [10 * (n % 3) + block for block in range(4)]) for n in range(12)]
    fields = {"trace": trace, "device": "H100", "num_devices": 4, "tp": 1}
    hits = {
        routing: sum(row["cached_tokens"] for row in tc.replay(LLAMA, routing=routing, **fields).requests())
        for routing in ("round_robin", "prefix_aware")
    }
    assert hits == {"round_robin": 0, "prefix_aware": 9 * 2048}


def test_a_request_that_can_never_fit_is_counted_and_named():
    trace = [Request(0, 100, 5), Request(0, 10**7, 5), Request(0, 100, 5)]
    record = tc.replay(LLAMA, trace=trace, device="H100", max_ttft_ms=1e6).to_record()
    assert (record["requests/finished"], record["requests/refused"], record["goodput/share"]) == (2, 1, 2 / 3)
    assert "request 2 (10,000,005 tokens)" in record["message"]


def test_the_seed_decides_the_load():
    first, again, other = (
        tc.replay(LLAMA, request_rate=5, num_requests=50, seed=n).to_record() for n in (1, 1, 2)
    )
    assert first == again
    assert first["latency/ttft_ms"] != other["latency/ttft_ms"]


@pytest.mark.parametrize(("burstiness", "variation"), [(1, 1), (0.25, 2)])
def test_gaps_are_gamma_distributed(burstiness, variation):
    fields = {"request_rate": 4, "num_requests": 20_000, "burstiness": burstiness, "output_len": 1}
    gaps = np.diff([row["arrival_s"] for row in tc.replay(LLAMA, device="H100", **fields).requests()])
    assert (gaps.mean(), gaps.std() / gaps.mean()) == pytest.approx((0.25, variation), rel=0.03)


@pytest.mark.parametrize(("share", "warned"), [(0.5, False), (2, True)])
def test_arrivals_that_outrun_the_engine_are_named(share, warned):
    fields = {"device": "H100", "max_num_batched_tokens": 4096}
    rate = share * 1e3 / tc.deploy(LLAMA, **fields).prefill_ms(4096)
    trace = [Request(n / rate, 4096, 1) for n in range(200)]
    drawn = {"request_rate": rate, "num_requests": 200, "input_len": 4096, "output_len": 1}
    for load in ({"trace": trace}, drawn):
        assert ("sustained" in tc.replay(LLAMA, **fields, **load).message) == warned
    assert "sustained" not in tc.replay(LLAMA, **fields, trace=trace, concurrency=200).message


def test_one_client_ignores_the_times_of_a_trace_and_a_record_remembers_that(tmp_path):
    (trace := tmp_path / "trace.csv").write_text("arrival_s,input_len,output_len\n0,100,2\n60,100,2\n")
    for load, is_timed in (({}, True), ({"concurrency": 1}, False)):
        record = tc.replay(LLAMA, device="H100", trace=trace, **load).to_record()
        for each in (record, tc.replay(tc.Scenario.from_record(record), trace=trace).to_record()):
            assert (each["requests/duration_s"] > 60) == is_timed


def test_a_run_too_short_to_queue_still_names_a_rate_that_cannot_last():
    # 64 places, each held for 2,000 steps of over 5 ms, pass under 6.4 requests a second.
    fields = {"device": "H100", "input_len": 16, "output_len": 2000, "max_num_seqs": 64}
    assert "cannot be sustained" in tc.replay(LLAMA, **fields, request_rate=10, num_requests=50).message


@pytest.mark.parametrize("name", ["AzureLLMInferenceTrace_code.csv", "mooncake_conversation_trace.jsonl"])
def test_public_traces_replay_whole(reference_data, name):
    record = tc.replay(
        LLAMA, trace=reference_data / "traces" / name, device="H100", num_devices=4
    ).to_record()
    assert record["requests/finished"] == 3000


def test_the_command_gives_the_librarys_answer_and_a_row_for_each_request(tmp_path, capsys):
    trace, rows = tmp_path / "t.csv", tmp_path / "rows.csv"
    trace.write_text("arrival_s,input_len,output_len\n0,500,30\n8,100,3\n")
    command = ["replay", LLAMA, "--device", "H100", "--trace", str(trace), "--time-scale", "4"]
    assert main([*command, "--format", "json", "--requests-output", str(rows)]) == 0
    assert json.loads(capsys.readouterr().out) == [
        tc.replay(LLAMA, device="H100", trace=trace, time_scale=4).to_record()
    ]
    assert [float(row["arrival_s"]) for row in csv.DictReader(rows.read_text().splitlines())] == [0, 2]
    assert main(command) == 0
    assert "TTFT (ms)" in capsys.readouterr().out
    assert main([*command, "--reserved-memory-gb", "70"]) == 1
    assert main([*command, "--routing", "nearest"]) == 2
