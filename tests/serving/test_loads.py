from types import SimpleNamespace

import numpy as np
import pytest

import tensor_cast as tc

LLAMA, QWEN, EXPERTS = "meta-llama/Llama-3.1-8B", "Qwen/Qwen3-32B", "Qwen/Qwen3-30B-A3B"


def figures(result):
    """The record's latencies and throughputs, as attributes."""
    keys = (item for item in result.to_record().items() if item[0].startswith(("latency/", "throughput/")))
    return SimpleNamespace(**{key.partition("/")[2]: value for key, value in keys if value is not None})


def test_one_client_sees_one_prefill_and_then_its_decodes(engine_profile):
    profile = engine_profile(request_ms=7, prompt_token_us=2)
    result = tc.simulate(LLAMA, device="H100", engine_profile=profile, input_len=1000, output_len=101)
    served, found = result.deployment, figures(result)
    assert found.ttft_ms == pytest.approx(7 + 2 + served.prefill_ms(1000))
    assert found.tpot_ms == pytest.approx(served.decode_ms(1, 1049.5), rel=1e-4)
    assert found.e2e_s == pytest.approx((found.ttft_ms + 100 * found.tpot_ms) / 1e3)
    assert found.output_tokens_per_s == pytest.approx(101 / found.e2e_s)


def test_a_static_batch_that_fits_one_step_starts_together():
    result = tc.simulate(LLAMA, device="H100", engine="compiled", load="static_batch", concurrency=4)
    assert figures(result).ttft_ms == pytest.approx(result.deployment.step_ms([1024] * 4, [0] * 4))
    assert figures(result).tpot_ms == pytest.approx(result.deployment.decode_ms(4, 1024 + 127), rel=1e-4)


def test_cache_hits_are_subtracted_once_from_a_chunked_prompt(engine_profile):
    fields = {"input_len": 8192, "prefix_cache_hit_rate": 0.5, "max_num_batched_tokens": 2048}
    fields |= {"device": "H100", "engine_profile": engine_profile()}
    served = tc.deploy(LLAMA, **fields)
    chunks_ms = served.prefill_ms(2048, 4096) + served.prefill_ms(2048, 6144)
    assert figures(tc.simulate(LLAMA, **fields)).ttft_ms == pytest.approx(chunks_ms, rel=0.005)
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
    full = full.at(concurrency=full.placed.max_concurrency)
    over = full.at(concurrency=3 * full.placed.max_concurrency)
    assert "KV pool is full" in over.message
    assert "queue" not in full.message
    assert figures(over).requests_per_s == pytest.approx(figures(full).requests_per_s, rel=0.05)
    assert figures(over).ttft_ms / 1e3 == pytest.approx(2 * figures(full).e2e_s, rel=0.15)


def test_an_open_loop_says_when_it_cannot_keep_up():
    saturated = tc.simulate(LLAMA, device="H100", load="max_throughput", length_range_ratio=0.5)
    capacity = figures(saturated).requests_per_s
    light, heavy = (saturated.at(load="open_loop", request_rate=capacity * share) for share in (0.5, 2))
    assert (figures(light).requests_per_s, light.message) == (capacity / 2, "")
    assert figures(heavy).requests_per_s == pytest.approx(capacity, rel=0.1)
    assert "cannot be sustained" in heavy.message


def test_a_run_of_few_requests_counts_its_end():
    # 20 requests arrive over 5 s, and the last then decodes 255 tokens at over 5 ms each.
    result = tc.simulate(QWEN, device="H200", num_devices=2, request_rate=4, num_requests=20)
    assert figures(result).requests_per_s < 20 / (4.5 + 255 * 0.005)
    assert result.message == ""


@pytest.mark.parametrize("engine", ["vllm", "sglang", "trtllm"])
def test_a_rate_far_past_capacity_gets_an_answer(engine):
    result = tc.simulate(LLAMA, device="H100", engine=engine, request_rate=1e5, input_len=4096)
    assert "cannot be sustained" in result.message
    # A prompt is 4,096 tokens at 14 GFLOP each, and the device does under 1,000 TFLOPS.
    assert 1 < figures(result).requests_per_s < 1e15 / (4096 * 14e9)


def test_accepted_drafts_divide_the_step():
    fields = {"device": "H100", "num_devices": 2, "speculative_tokens": 3, "draft_model": "Qwen/Qwen3-0.6B"}
    never, half = (tc.simulate(QWEN, **fields, acceptance_rate=rate, output_len=151) for rate in (0, 0.5))
    assert figures(never).tpot_ms / figures(half).tpot_ms == pytest.approx(1 + 0.5 + 0.25 + 0.125, rel=1e-4)
    assert figures(never).tpot_ms > figures(tc.simulate(QWEN, device="H100", num_devices=2)).tpot_ms
    assert "assumed" in tc.simulate(QWEN, **fields).message


def test_the_cache_crosses_the_network_between_pools(engine_profile):
    fields = {"device": "H100", "engine_profile": engine_profile(), "tp": 1, "input_len": 8192}
    together = figures(tc.simulate(LLAMA, **fields))
    apart = figures(tc.simulate(LLAMA, **fields, prefill_devices=8, decode_devices=8))
    wire_ms = 2**30 / 50e9 * 1e3  # 1 GiB of cache over one 400 Gb/s port
    assert wire_ms < apart.ttft_ms - together.ttft_ms < 2 * wire_ms


def test_mixed_pools_report_both_layouts_and_the_weaker_basis():
    pools = {"prefill_device": "GAUDI3", "prefill_devices": 1, "decode_device": "H100", "decode_devices": 2}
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
    assert figures(pictured).ttft_ms > figures(text).ttft_ms


def test_warnings_are_in_the_result():
    record = tc.simulate(QWEN, num_devices=8, input_len=50_000).to_record()
    assert record["status"] == "ok"
    assert "TEST_DEVICE is made up" in record["message"]
    assert "past the model's context of 40,960" in record["message"]
    assert record["basis/tpot_error_pct"] is None


def test_long_tailed_lengths_do_not_overstate_what_is_sustained():
    load = {"device": "H100", "input_len_std": 1500, "output_len_std": 400}
    quoted = tc.simulate(LLAMA, **load, request_rate=100).to_record()["throughput/requests_per_s"]
    long_run = tc.simulate(LLAMA, **load, request_rate=100, num_requests=30_000).to_record()
    assert quoted == pytest.approx(long_run["throughput/requests_per_s"], rel=0.05)


def test_a_burst_is_served_in_the_order_that_it_was_sent():
    result = tc.replay(LLAMA, device="H100", load="max_throughput", num_requests=200, input_len_std=1500)
    waits_ms = [request["ttft_ms"] for request in result.requests()]
    assert waits_ms == sorted(waits_ms)


def test_capacity_keeps_what_prefix_aware_routing_gains():
    load = {"device": "H100", "num_devices": 4, "tp": 1, "input_len": 8500, "prefix_len": 8000}
    load |= {"num_prefixes": 120, "request_rate": 500}
    aware, blind = (
        tc.simulate(LLAMA, **load, routing=routing).to_record()["throughput/requests_per_s"]
        for routing in ("prefix_aware", "round_robin")
    )
    assert aware > 1.2 * blind  # a replica holds some 55 prefixes: its own 30, but not all 120


def test_a_closed_loop_is_not_judged_by_its_last_long_outputs():
    load = {"device": "H100", "concurrency": 64, "output_len_std": 400}
    usual, long_run = (
        tc.simulate(LLAMA, **load, num_requests=count).to_record()["throughput/output_tokens_per_s"]
        for count in (None, 30_000)
    )
    assert usual == pytest.approx(long_run, rel=0.05)


def test_a_spread_that_the_longest_request_cannot_hold_is_refused():
    with pytest.raises(tc.InputError, match=r"standard deviation of .*, not 3,000"):
        tc.simulate(LLAMA, device="H100", concurrency=8, input_len_std=3000, max_model_len=2048).to_record()


def test_the_ladder_ends_at_the_largest_that_fits():
    result = tc.simulate(QWEN, device="H100", concurrency=5)
    rungs = [rung.scenario.concurrency for rung in result.ladder()]
    assert rungs == [1, 2, 4, 5, 8, 16, 32, result.placed.max_concurrency]


def test_a_short_overloaded_run_quotes_the_capacity_of_an_endless_one():
    short, endless = (
        tc.simulate(QWEN, device="H100", num_devices=2, request_rate=20, num_requests=n) for n in (20, None)
    )
    assert short.message.partition("at most")[2] == endless.message.partition("at most")[2] != ""
    assert short.to_record()["load/running"] <= 20


@pytest.mark.parametrize(
    "load",
    [
        {"prefill_devices": 1, "decode_devices": 1, "input_len": 512, "output_len": 400, "concurrency": 32},
        {"num_devices": 2, "concurrency": 128, "num_requests": 512, "input_len": 100, "output_len": 4000},
        {"num_devices": 8, "tp": 2, "concurrency": 64, "engine": "sglang"},
        {
            "num_devices": 8,
            "tp": 2,
            "pp": 2,
            "request_rate": 3,
            "burstiness": 0.5,
            "input_len_std": 500,
            "seed": 7,
        },
        {"num_devices": 2, "load": "max_throughput", "engine": "trtllm", "length_range_ratio": 0.5},
        {
            "model": EXPERTS,
            "num_devices": 4,
            "attention_dp": 4,
            "concurrency": 50,
            "prefix_len": 512,
            "num_prefixes": 9,
        },
    ],
    ids=str,
)
def test_simulate_and_replay_give_the_same_figures(load):
    fields = {"model": QWEN, "device": "H100"} | load
    simulated = tc.simulate(**fields).to_record()
    del simulated["basis/as_run"]
    assert simulated.items() <= tc.replay(**fields).to_record().items()
    assert simulated["latency/ttft_p50_ms"] <= simulated["latency/ttft_p99_ms"]


def test_one_replica_stands_for_those_that_are_alike():
    fields = {"device": "H100", "num_devices": 4, "tp": 1, "concurrency": 48}
    whole = tc.replay(LLAMA, trace=[(0, 1024, 256)] * 480, **fields)
    assert vars(figures(tc.simulate(LLAMA, **fields))) == pytest.approx(vars(figures(whole)), rel=1e-6)


def test_one_more_client_changes_little():
    fields = {"device": "A100", "engine": "sglang", "input_len": 4096, "output_len": 1024}
    before, after = (figures(tc.simulate(QWEN, **fields, concurrency=n)) for n in (100, 101))
    assert after.output_tokens_per_s == pytest.approx(before.output_tokens_per_s, rel=0.02)


def test_a_queue_of_single_prompts_waits_as_theory_says(engine_profile):
    fields = {"device": "H100", "engine_profile": engine_profile(), "input_len": 2048, "output_len": 1}
    fields |= {"max_num_batched_tokens": 2048}
    service_ms = tc.deploy(LLAMA, **fields).prefill_ms(2048)
    fields["request_rate"] = 0.6e3 / service_ms
    # Pollaczek and Khinchine, for M/D/1 at a load of 0.6: a wait of 0.6 / (2 × 0.4) services.
    assert figures(tc.simulate(LLAMA, **fields)).ttft_ms == pytest.approx(1.75 * service_ms, rel=0.025)
    assert figures(tc.simulate(LLAMA, **fields, arrivals="constant")).ttft_p99_ms == pytest.approx(service_ms)
    assert figures(tc.simulate(LLAMA, **fields, burstiness=0.3)).ttft_ms > 2.5 * service_ms


def test_a_seed_hardly_moves_the_means_of_an_endless_load():
    # With equal lengths, a router that only counted requests would herd them, and never settle.
    fields = {"device": "H200", "num_devices": 8, "tp": 1}
    rate = 0.8 * figures(tc.simulate(QWEN, **fields, load="max_throughput")).requests_per_s
    first, second = (figures(tc.simulate(QWEN, **fields, request_rate=rate, seed=seed)) for seed in (1, 2))
    assert first.ttft_ms != second.ttft_ms
    assert (first.ttft_ms, first.tpot_ms) == pytest.approx((second.ttft_ms, second.tpot_ms), rel=0.03)


def test_long_tailed_lengths_have_the_mean_and_the_spread_asked_for():
    rows = list(
        tc.replay(LLAMA, device="H100", concurrency=200, input_len_std=800, output_len_std=300).requests()
    )
    for name, mean, std in [("input_len", 1024, 800), ("output_len", 256, 300)]:
        lengths = np.array([row[name] for row in rows])
        assert (lengths.mean(), lengths.std()) == pytest.approx((mean, std), rel=0.01)
        assert np.median(lengths) < 0.85 * mean


def test_a_hit_rate_saves_prompt_work_and_no_memory():
    fields = {"device": "H100", "input_len": 8000, "output_len": 200, "concurrency": 200, "num_requests": 400}
    hit, plain = (tc.simulate(LLAMA, **fields, prefix_cache_hit_rate=rate).to_record() for rate in (0.8, 0))
    assert hit["memory/max_concurrency"] == plain["memory/max_concurrency"] < 200
    assert hit["load/running"] <= 1.03 * plain["memory/max_concurrency"]  # a request grows by 200 of 8,000
    assert hit["requests/prefix_cache_hit_rate"] == pytest.approx(0.8)
    assert hit["throughput/requests_per_s"] > 1.3 * plain["throughput/requests_per_s"]


def test_a_shared_prefix_is_stored_once():
    shared = {"prefix_len": 30_000}
    fields = {"device": "H200", "num_devices": 8, "tp": 8, "input_len": 32_000, "output_len": 512}
    record = tc.simulate(QWEN, **fields, **shared, concurrency=600, num_requests=600).to_record()
    pool_tokens = record["memory/kv_pool_gib"] * 2**30 / (2 * 64 * 128 * 2)  # one KV head a device
    assert record["memory/max_concurrency"] == pytest.approx((pool_tokens - 30_000) / 2512, rel=0.01)
    assert (record["load/queued"], record["requests/preemptions"]) == (False, 0)
    assert record["requests/prefix_cache_hit_rate"] == pytest.approx(30 / 32, rel=0.01)


def test_each_pool_has_its_own_settings():
    pools = {"device": "H100", "prefill_devices": 1, "decode_devices": 1, "concurrency": 16}
    own = {"prefill_max_num_batched_tokens": 2048, "decode_max_num_seqs": 4, "decode_kv_dtype": "fp8"}
    record = tc.simulate(LLAMA, **pools, **own, prefill_memory_fraction=0.5, memory_fraction=0.8).to_record()
    keys = [
        "engine/max_num_batched_tokens",
        "engine/max_num_seqs",
        "engine/memory_fraction",
        "precision/kv_dtype",
    ]
    assert [record[f"prefill/{key}"] for key in keys] == [2048, 1024, 0.5, "bf16"]
    assert [record[key] for key in keys] == [8192, 4, 0.8, "fp8"]
    assert (record["load/running"], record["load/binding_pool"]) == (4, "decode")


def test_long_prompts_and_short_outputs_bind_the_prefill_pool():
    pools = {"device": "H100", "prefill_devices": 1, "decode_devices": 1, "concurrency": 16}
    assert (
        tc.simulate(LLAMA, **pools, input_len=8000, output_len=20).to_record()["load/binding_pool"]
        == "prefill"
    )


def test_a_model_that_does_not_generate_batches_what_has_queued(hub):
    fields = {"model": "google-bert/bert-base-uncased", "device": "H100", "input_len": 128, "batch_size": 16}
    served = tc.deploy(**fields)
    light, heavy = (tc.simulate(**fields, request_rate=rate) for rate in (0.1, 10**6))
    assert figures(light).e2e_s * 1e3 == pytest.approx(served.prefill_ms(128), rel=0.01)
    assert figures(heavy).requests_per_s == pytest.approx(
        16e3 / served.step_ms([128] * 16, [0] * 16), rel=0.01
    )
    assert "cannot be sustained" in heavy.message


@pytest.mark.parametrize(("prefill_devices", "decode_devices", "pool"), [(1, 3, "prefill"), (4, 1, "decode")])
def test_pools_that_are_saturated_apart_finish_what_a_flood_of_both_does(
    prefill_devices, decode_devices, pool
):
    """Lengths vary, since equal ones pre-empt in waves whose size depends on how the flood began."""
    pools = {"prefill_devices": prefill_devices, "decode_devices": decode_devices, "length_range_ratio": 0.5}
    fields = pools | {"device": "A100", "prefill_tp": 1, "decode_tp": 1, "input_len": 1500, "output_len": 400}
    saturation = tc.simulate(LLAMA, **fields).served.load.saturation
    flooded = tc.simulate(LLAMA, **fields, request_rate=3 * saturation.rate, num_requests=8000).served.run
    finished_us = sorted(flooded.column("finished_us"))
    assert saturation.pool == pool
    assert saturation.flooded_rate == pytest.approx(
        5000e6 / (finished_us[6500] - finished_us[1500]), rel=0.03
    )


def test_a_decode_pool_that_would_pre_empt_saturates_where_it_stops_keeping_up():
    """A flood of equal requests costs it a tenth, but none comes below that rate, whatever feeds it."""
    fields = {
        "model": "Qwen/Qwen3-8B",
        "device": "A100",
        "prefill_tp": 1,
        "decode_devices": 1,
        "input_len": 1500,
        "output_len": 400,
    }
    rates = [tc.simulate(**fields, prefill_devices=n).served.load.saturated_rate for n in (1, 2, 4)]
    assert rates == sorted(rates)
    below, above = (
        tc.simulate(**fields, prefill_devices=4, request_rate=share * rates[-1], num_requests=20_000)
        for share in (0.97, 1.1)
    )
    assert below.percentile("ttft_ms", 99) < 1000 < above.percentile("ttft_ms", 50)
    endless = tc.simulate(**fields, prefill_devices=4, request_rate=1.1 * rates[-1]).to_record()
    finished_us = sorted(above.served.run.column("finished_us"))
    flooded_rate = 8000e6 / (finished_us[18_000] - finished_us[10_000])
    assert endless["throughput/requests_per_s"] == pytest.approx(flooded_rate, rel=0.03)


def test_a_queue_that_goes_on_growing_is_an_overload_whatever_a_flood_finishes():
    fields = {"model": "Qwen/Qwen3-8B", "device": "MI325X", "input_len": 1024, "output_len": 1024}
    rate = 0.98 * tc.simulate(**fields).served.load.saturated_rate
    run = tc.simulate(**fields, request_rate=rate, num_requests=30_000).served.run
    finished_us = sorted(run.column("finished_us"))
    record = tc.simulate(**fields, request_rate=rate).to_record()
    finished_rate = 15_000e6 / (finished_us[26_000] - finished_us[11_000])
    assert record["throughput/requests_per_s"] == pytest.approx(finished_rate, rel=0.03)
    assert ("cannot be sustained" in record["message"]) == (finished_rate < 0.97 * rate)


def test_a_remembered_saturation_is_of_the_same_requests_and_settings():
    def rate(**fields):
        return tc.simulate(LLAMA, device="A100", **fields).served.load.saturated_rate

    alone = rate(tp=1)
    assert rate(tp=1, num_devices=3) == pytest.approx(3 * alone)
    assert rate(tp=1, output_len=1024) < alone / 2
    assert rate(tp=1, max_num_seqs=4) < alone / 2
