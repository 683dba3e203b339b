import csv
import json
import math
import random

import numpy as np
import pytest

import tensor_cast as tc
from tensor_cast.cli.main import main
from tensor_cast.scenario import Scenario
from tensor_cast.serving import cluster, scheduler
from tensor_cast.serving.placed import Placed
from tensor_cast.serving.workload import Request, generate

LLAMA, EXPERTS = "meta-llama/Llama-3.1-8B", "Qwen/Qwen3-30B-A3B"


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


def test_jumping_over_decode_steps_equals_walking_them(monkeypatch):
    fields = {"device": "H100", "request_rate": 3, "num_requests": 200, "length_range_ratio": 0.2}
    jumped = tc.replay(LLAMA, **fields).to_record()
    monkeypatch.setattr(scheduler.Scheduler, "undisturbed_steps", lambda self: 1)
    walked = tc.replay(LLAMA, **fields).to_record()
    for key in ("latency/tpot_ms", "latency/e2e_s", "latency/itl_p50_ms"):
        assert jumped[key] == pytest.approx(walked[key], rel=0.005)
    assert jumped["latency/ttft_ms"] == pytest.approx(walked["latency/ttft_ms"], rel=0.02)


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
        {"speculative_tokens": 3, "draft_model": "Qwen/Qwen3-0.6B"},
        {"prefill_devices": 2, "decode_devices": 2, "tp": 1},
    ],
    ids=str,
)
def test_every_request_finishes_once_and_blocks_are_conserved(fields, seed, monkeypatch):
    draw = random.Random(seed)
    requests = []
    for index in range(150):
        input_len, family, shared = draw.randint(1, 3000), draw.randrange(3), draw.randrange(5)
        ids = [
            100 * (family if block < shared else 3 + index) + block for block in range(input_len // 512 + 1)
        ]
        requests.append(Request(draw.uniform(0, 5), input_len, draw.choice([1, 2, 50, 900]), ids))
    placed = Placed.of(Scenario(**with_pool_of(8000, **fields)))
    finished, schedule, finish = [], scheduler.Scheduler.schedule, scheduler.Scheduler._finish

    def checked_schedule(rank, now_us):
        schedule(rank, now_us)
        assert rank.used_bytes() <= rank.pool.capacity_bytes

    def counted_finish(rank, job):
        finished.extend([] if rank.prefill_only else [job.index])
        finish(rank, job)

    monkeypatch.setattr(scheduler.Scheduler, "schedule", checked_schedule)
    monkeypatch.setattr(scheduler.Scheduler, "_finish", counted_finish)
    run = cluster.Cluster(placed, requests, cluster.ROUTINGS[seed], None)
    log = run.run()
    assert sorted(finished) == list(range(150))
    for rank in run.entry.ranks + run.decode.ranks:
        assert (rank.used_bytes(), rank.committed_bytes, rank.pool.users) == (0, 0, {})
    assert (sum(log.preemptions) > 0) == (fields.get("engine") != "trtllm")
    # Every moment between a request's first token and its last lies in exactly one gap.
    decoding_us = math.fsum(log.finished_us) - math.fsum(log.first_token_us)
    assert np.dot(log.gap_us, log.gap_counts) == pytest.approx(decoding_us, rel=1e-4)
    if "draft_model" not in fields:
        assert sum(log.gap_counts) == sum(request.output_len - 1 for request in requests)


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
    trace = [Request(0, 2100, 2, [1, 2, 3, 4]), Request(1, 3000, 2), Request(2, 2100, 2, [1, 2, 3, 4])]
    assert list(tc.replay(trace=trace, **with_pool_of(4200)).requests())[2]["cached_tokens"] == 1024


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
    requests = generate(Scenario(model=LLAMA, request_rate=4), 20_000, burstiness, seed=0)
    gaps = np.diff([request.arrival_s for request in requests])
    assert (gaps.mean(), gaps.std() / gaps.mean()) == pytest.approx((0.25, variation), rel=0.03)


@pytest.mark.parametrize(("share", "warned"), [(0.5, False), (2, True)])
def test_arrivals_that_outrun_the_engine_are_named(share, warned):
    fields = {"device": "H100", "max_num_batched_tokens": 4096}
    rate = share * 1e3 / tc.deploy(LLAMA, **fields).prefill_ms(4096)
    trace = [Request(n / rate, 4096, 1) for n in range(200)]
    drawn = {"request_rate": rate, "num_requests": 200, "input_len": 4096, "output_len": 1}
    for load in ({"trace": trace}, drawn):
        assert ("not sustained" in tc.replay(LLAMA, **fields, **load).message) == warned
    assert "sustained" not in tc.replay(LLAMA, **fields, trace=trace, concurrency=200).message


def test_a_run_too_short_to_queue_still_names_a_rate_that_cannot_last():
    # 64 places, each held for 2,000 steps of over 5 ms, pass under 6.4 requests a second.
    fields = {"device": "H100", "input_len": 16, "output_len": 2000, "max_num_seqs": 64}
    assert "In the long run" in tc.replay(LLAMA, **fields, request_rate=10, num_requests=50).message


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
    assert main([*command, "--routing", "random"]) == 2
