import json
import random

import pytest

import tensor_cast as tc

LLAMA, QWEN, EXPERTS = "meta-llama/Llama-3.1-8B", "Qwen/Qwen3-32B", "Qwen/Qwen3-30B-A3B"


def test_one_client_sees_one_prefill_and_then_its_decodes(engine_profile):
    profile = engine_profile(request_ms=7, prompt_token_us=2)
    result = tc.simulate(LLAMA, device="H100", engine_profile=profile, input_len=1000, output_len=101)
    served, found = result.deployment, result.performance
    assert found.ttft_ms == pytest.approx(7 + 2 + served.prefill_ms(1000))
    assert found.tpot_ms == pytest.approx(served.decode_ms(1, 1050))
    assert found.e2e_s == pytest.approx((found.ttft_ms + 100 * found.tpot_ms) / 1e3)
    assert found.output_tokens_per_s == pytest.approx(101 / found.e2e_s)


def test_a_static_batch_that_fits_one_step_starts_together():
    result = tc.simulate(LLAMA, device="H100", engine="compiled", load="static_batch", concurrency=4)
    assert result.performance.ttft_ms == pytest.approx(result.deployment.step_ms([1024] * 4, [0] * 4))
    assert result.performance.tpot_ms == pytest.approx(result.deployment.decode_ms(4, 1024 + 127.5))


def test_cache_hits_are_subtracted_once_from_a_chunked_prompt(engine_profile):
    fields = {"input_len": 8192, "prefix_cache_hit_rate": 0.5, "max_num_batched_tokens": 2048}
    fields |= {"device": "H100", "engine_profile": engine_profile()}
    served = tc.deploy(LLAMA, **fields)
    chunks_ms = served.prefill_ms(2048, 4096) + served.prefill_ms(2048, 6144)
    assert tc.simulate(LLAMA, **fields).performance.ttft_ms == pytest.approx(chunks_ms, rel=0.005)
    assert tc.replay(LLAMA, **fields).to_record()["latency/ttft_ms"] == pytest.approx(chunks_ms)


@pytest.mark.parametrize("run", [tc.simulate, tc.replay])
@pytest.mark.parametrize("pools", [{}, {"prefill_devices": 1, "decode_devices": 1}])
def test_one_output_token_has_no_tpot(run, pools):
    record = run(LLAMA, device="H100", output_len=1, concurrency=16, **pools).to_record()
    assert record["latency/tpot_ms"] is None
    assert record["latency/e2e_s"] == pytest.approx(record["latency/ttft_ms"] / 1e3)


def test_replicas_multiply_throughput_and_cost():
    one, four = (
        tc.simulate(
            LLAMA, device="H100", tp=1, num_devices=n, concurrency=16 * n, price_per_hour=3
        ).to_record()
        for n in (1, 4)
    )
    tokens_per_s = one["throughput/output_tokens_per_s"]
    assert four["throughput/output_tokens_per_s"] == pytest.approx(4 * tokens_per_s)
    assert four["cost/per_hour"] == 12
    assert four["cost/per_million_output_tokens"] == pytest.approx(3e6 / 3600 / tokens_per_s)


def test_concurrency_beyond_the_pool_queues_and_says_so():
    full = tc.simulate(QWEN, device="H100", engine="trtllm")
    full = full.at(concurrency=full.max_concurrency)
    over = full.at(concurrency=3 * full.max_concurrency)
    assert "KV pool is full" in over.message
    assert "queue" not in full.message
    assert over.performance.requests_per_s == pytest.approx(full.performance.requests_per_s, rel=0.05)
    assert over.performance.ttft_ms / 1e3 == pytest.approx(2 * full.performance.e2e_s, rel=0.15)


def test_an_open_loop_says_when_it_cannot_keep_up():
    saturated = tc.simulate(LLAMA, device="H100", load="max_throughput", length_range_ratio=0.5)
    capacity = saturated.performance.requests_per_s
    light, heavy = (saturated.at(load="open_loop", request_rate=capacity * share) for share in (0.5, 2))
    assert (light.performance.requests_per_s, light.message) == (capacity / 2, "")
    assert heavy.performance.requests_per_s == pytest.approx(capacity, rel=0.1)
    assert "cannot be sustained" in heavy.message


@pytest.mark.parametrize(("rate", "budget"), [(7, 384), (0.01, 1024)])
def test_an_open_loop_with_a_tight_budget_agrees_with_replay(rate, budget):
    fields = {"device": "H200", "weights": "fp8", "request_rate": rate, "max_num_batched_tokens": budget}
    replayed = tc.replay(QWEN, **fields).to_record()["latency/ttft_ms"]
    assert tc.simulate(QWEN, **fields).performance.ttft_ms == pytest.approx(replayed, rel=0.2)


@pytest.mark.parametrize(
    "load",
    [{"tp": 8, "request_rate": 8}, {"tp": 1, "attention_dp": 8, "request_rate": 4}],
    ids=["pauses back to back", "a prompt that fills the rank's budget"],
)
def test_an_open_loop_that_pauses_for_prompts_agrees_with_replay(load):
    fields = {"model": "deepseek-ai/DeepSeek-V3", "device": "H200", "num_devices": 8, "ep": 8}
    fields |= {"engine": "sglang", "num_requests": 4000} | load
    simulated, replayed = tc.simulate(**fields).to_record(), tc.replay(**fields).to_record()
    assert simulated["latency/tpot_ms"] == pytest.approx(replayed["latency/tpot_ms"], rel=0.05)
    assert simulated["latency/ttft_ms"] == pytest.approx(replayed["latency/ttft_ms"], rel=0.15)


@pytest.mark.parametrize(("clients", "preempts"), [(128, False), (200, True)])
def test_a_decode_pool_that_pre_empts_points_to_replay(clients, preempts):
    fields = {"device": "H100", "prefill_devices": 2, "decode_devices": 2, "concurrency": clients}
    fields |= {"input_len": 200, "output_len": 2000, "num_requests": 2 * clients}
    assert (tc.replay(QWEN, **fields).to_record()["requests/preemptions"] > 0) == preempts
    assert ("`tcast replay`" in tc.simulate(QWEN, **fields).message) == preempts


@pytest.mark.parametrize(("engine", "clients"), [("vllm", 64), ("vllm", 128), ("trtllm", 128)])
def test_simulate_warns_where_a_replay_pre_empts(engine, clients):
    fields = {"device": "H100", "num_devices": 2, "engine": engine, "concurrency": clients}
    fields |= {"input_len": 100, "output_len": 4000, "num_requests": 2 * clients}
    preempted = tc.replay(QWEN, **fields).to_record()["requests/preemptions"] > 0
    assert preempted == ((engine, clients) == ("vllm", 128))
    assert ("may pre-empt" in tc.simulate(QWEN, **fields).message) == preempted


def test_a_run_too_short_for_long_run_figures_is_replayed():
    # 20 requests arrive over 5 s, and the last then decodes 255 tokens at over 5 ms each.
    result = tc.simulate(QWEN, device="H200", num_devices=2, request_rate=4, num_requests=20)
    assert result.performance.requests_per_s < 20 / (4.5 + 255 * 0.005)
    assert result.message == ""


def test_a_doubtful_load_too_large_to_replay_says_so():
    fields = {"device": "H100", "output_len": 16, "concurrency": 64}
    assert "`tcast replay`" in tc.simulate(LLAMA, **fields, num_requests=100_000).message
    assert tc.simulate(LLAMA, **fields).message == ""


@pytest.mark.parametrize("engine", ["vllm", "sglang", "trtllm"])
def test_a_rate_far_past_capacity_gets_an_answer(engine):
    result = tc.simulate(LLAMA, device="H100", engine=engine, request_rate=1e5, input_len=4096)
    assert "cannot be sustained" in result.message
    # A prompt is 4,096 tokens at 14 GFLOP each, and the device does under 1,000 TFLOPS.
    assert 1 < result.performance.requests_per_s < 1e15 / (4096 * 14e9)


def test_accepted_drafts_divide_the_step():
    fields = {"device": "H100", "num_devices": 2, "speculative_tokens": 3, "draft_model": "Qwen/Qwen3-0.6B"}
    never, half = (tc.simulate(QWEN, **fields, acceptance_rate=rate, output_len=151) for rate in (0, 0.5))
    assert never.performance.tpot_ms / half.performance.tpot_ms == pytest.approx(1 + 0.5 + 0.25 + 0.125)
    assert never.performance.tpot_ms > tc.simulate(QWEN, device="H100", num_devices=2).performance.tpot_ms
    assert "assumed" in tc.simulate(QWEN, **fields).message


def test_the_cache_crosses_the_network_between_pools(engine_profile):
    fields = {"device": "H100", "engine_profile": engine_profile(), "tp": 1, "input_len": 8192}
    together = tc.simulate(LLAMA, **fields).performance
    apart = tc.simulate(LLAMA, **fields, prefill_devices=8, decode_devices=8).performance
    wire_ms = 2**30 / 50e9 * 1e3  # 1 GiB of cache over one 400 Gb/s port
    assert wire_ms < apart.ttft_ms - together.ttft_ms < 2 * wire_ms


def test_mixed_pools_report_both_layouts_and_the_weaker_basis():
    pools = {"prefill_device": "MI300X", "prefill_devices": 1, "decode_device": "H100", "decode_devices": 2}
    record = tc.simulate(LLAMA, **pools, price_per_hour=3, prefill_price_per_hour=2).to_record()
    assert (record["prefill/layout/tp"], record["layout/tp"], record["cost/per_hour"]) == (1, 2, 8)
    assert record["basis/kind"] == "datasheet"


def test_a_model_that_does_not_generate_makes_one_pass(hub):
    result = tc.simulate("google-bert/bert-base-uncased", device="H100", batch_size=32, input_len=128)
    record, pass_ms = result.to_record(), result.deployment.step_ms([128] * 32, [0] * 32)
    assert (record["engine/name"], record["latency/tpot_ms"], record["memory/kv_pool_gib"]) == (
        "eager",
        None,
        0,
    )
    assert record["throughput/requests_per_s"] == pytest.approx(32e3 / pass_ms)


def test_images_cost_encoder_time_and_prompt_tokens():
    fields = {"model": "Qwen/Qwen2.5-VL-7B-Instruct", "device": "H100"}
    # 448 / 28 = 16 merged patches a side
    pictured, text = (
        tc.simulate(**fields, images=2, height=448, width=448),
        tc.simulate(**fields, input_len=1536),
    )
    assert pictured.to_record()["memory/kv_per_request_gib"] == text.to_record()["memory/kv_per_request_gib"]
    assert pictured.performance.ttft_ms > text.performance.ttft_ms


def test_warnings_are_in_the_result():
    record = tc.simulate(QWEN, num_devices=8, input_len=50_000).to_record()
    assert record["status"] == "ok"
    assert "TEST_DEVICE is made up" in record["message"]
    assert "past the model's context of 40,960" in record["message"]
    assert record["basis/tpot_error_pct"] is None


def test_a_result_quotes_the_error_of_its_weakest_group(tmp_path):
    errors = {"devices": ["H100", "MI300X"], "new_model": {"ttft_pct": 10, "tpot_pct": 10}}
    errors["groups"] = {"sglang": {"ttft_pct": 70, "tpot_pct": 5}, "nvidia": {"ttft_pct": 1, "tpot_pct": 20}}
    (path := tmp_path / "errors.json").write_text(json.dumps({"schema_version": 1, "accuracy": errors}))
    record = tc.simulate(LLAMA, device="H100", engine="sglang", engine_profile=str(path)).to_record()
    assert (record["basis/ttft_error_pct"], record["basis/tpot_error_pct"]) == (70, 20)


def test_the_ladder_ends_at_the_largest_that_fits():
    result = tc.simulate(QWEN, device="H100", concurrency=5)
    rungs = [rung.scenario.concurrency for rung in result.ladder()]
    assert rungs == [1, 2, 4, 5, 8, 16, 32, result.max_concurrency]


@pytest.mark.parametrize("engine", ["vllm", "sglang", "trtllm"])
@pytest.mark.parametrize(
    "load",
    [
        {"concurrency": 64},
        {"concurrency": 4, "input_len": 4096},
        {"concurrency": 64, "input_len": 8192, "output_len": 1024, "length_range_ratio": 0.8},
        {"concurrency": 32, "output_len": 1024, "length_range_ratio": 0.8, "prefix_cache_hit_rate": 0.5},
        {"concurrency": 64, "load": "static_batch"},
        {"load": "max_throughput", "input_len": 4096, "num_requests": 3000},
        {"request_rate": 4, "num_requests": 2000, "length_range_ratio": 0.8},
        {"concurrency": 64, "tp": 2},
        {"concurrency": 64, "tp": 2, "pp": 4, "output_len": 1024},
        {"concurrency": 32, "speculative_tokens": 2, "draft_model": "Qwen/Qwen3-0.6B", "output_len": 1024},
        {"concurrency": 64, "model": EXPERTS, "attention_dp": 4, "tp": 2, "output_len": 1024},
        {"concurrency": 64, "prefill_devices": 4, "decode_devices": 4, "output_len": 1024},
    ],
    ids=str,
)
def test_simulate_and_replay_agree(engine, load):
    fields = {"model": QWEN, "device": "H100", "num_devices": 8, "engine": engine} | load
    simulated, replayed = tc.simulate(**fields).to_record(), tc.replay(**fields).to_record()
    for key in ("latency/tpot_ms", "throughput/output_tokens_per_s"):
        assert simulated[key] == pytest.approx(replayed[key], rel=0.05)


def drawn_load(draw):
    where = draw.choice(
        [
            {"model": LLAMA},
            {"model": LLAMA, "num_devices": 4, "tp": 1},
            {"model": LLAMA, "prefill_devices": 1, "decode_devices": 1},
            {"model": QWEN, "num_devices": 2},
            {"model": QWEN, "num_devices": 8, "tp": 2, "pp": 4},
            {"model": QWEN, "num_devices": 2, "speculative_tokens": 2, "draft_model": "Qwen/Qwen3-0.6B"},
            {"model": EXPERTS, "num_devices": 8, "attention_dp": 4, "tp": 2},
        ]
    )
    fields = where | {
        "device": "H100",
        "engine": draw.choice(["vllm", "sglang", "trtllm"]),
        "input_len": round(2 ** draw.uniform(6, 13)),
        "output_len": round(2 ** draw.uniform(3, 10)),
        "length_range_ratio": draw.choice([1, 0.8, 0.5]),
        "prefix_cache_hit_rate": draw.choice([0, 0, 0.5]),
        "max_num_seqs": draw.choice([None, None, 16]),
    }
    clients = round(2 ** draw.uniform(0, 6.5))
    load = draw.choice(["closed_loop", "closed_loop", "static_batch", "max_throughput", "open_loop"])
    if load == "max_throughput":
        return fields | {"load": load, "num_requests": 300}
    if load == "open_loop":
        rate = tc.simulate(**fields, concurrency=clients).estimate.requests_per_s
        return fields | {"request_rate": rate, "num_requests": 600}
    return fields | {"load": load, "concurrency": clients}


def test_simulate_agrees_with_replay_or_warns_over_a_broad_range_of_loads():
    estimated = warned = 0
    for seed in range(40):
        fields = drawn_load(random.Random(seed))
        result = tc.simulate(**fields)
        if "`tcast replay`" in result.message:
            warned += 1
            continue
        estimated += result.performance is result.estimate
        simulated, replayed = result.to_record(), tc.replay(**fields).to_record()
        for key in ("latency/tpot_ms", "throughput/output_tokens_per_s"):
            assert simulated[key] == pytest.approx(replayed[key], rel=0.05), fields
    assert warned <= 2
    assert estimated >= 12, "too few of the loads check the estimate"


@pytest.mark.parametrize("load", [{"concurrency": 8, "length_range_ratio": 0.8}, {"request_rate": 1}])
def test_a_first_token_waits_for_the_decode_pool_to_admit_it(load):
    fields = {"device": "H100", "prefill_devices": 2, "decode_devices": 1, "input_len": 256} | load
    both = (run(QWEN, **fields, num_requests=2000).to_record() for run in (tc.simulate, tc.replay))
    assert next(both)["latency/ttft_ms"] == pytest.approx(next(both)["latency/ttft_ms"], rel=0.1)


def test_an_endless_open_loop_is_replayed_long_enough_to_reach_its_rate():
    record = tc.replay(EXPERTS, device="H200", input_len=128, request_rate=36).to_record()
    assert record["throughput/output_tokens_per_s"] == pytest.approx(36 * 256, rel=0.03)


def test_pauses_for_prompts_do_not_hold_an_open_loop_below_saturation():
    fields = {"device": "H200", "num_devices": 16, "attention_dp": 16, "tp": 1, "engine": "sglang"}
    fields |= {"model": "deepseek-ai/DeepSeek-R1", "input_len": 8000, "output_len": 500}
    saturated = tc.simulate(**fields, load="max_throughput", num_requests=20_000).estimate.requests_per_s
    assert not tc.simulate(**fields, request_rate=0.6 * saturated).estimate.queued


def test_a_short_overloaded_run_quotes_the_capacity_of_a_long_one():
    short, long = (
        tc.simulate(QWEN, device="H100", num_devices=2, request_rate=12, num_requests=n) for n in (20, 10**6)
    )
    assert short.message.partition("at most")[2] == long.message.partition("at most")[2] != ""
    assert short.to_record()["load/running"] <= 20
