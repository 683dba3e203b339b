from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

import tensor_cast as tc
from tensor_cast.errors import InputError
from tensor_cast.planner.bisect import largest, least
from tensor_cast.spec.scenario import Scenario

MODEL = "Qwen/Qwen3-8B"
LOAD = {"input_len": 2000, "output_len": 400}
LIMITS = {"max_ttft_ms": 800, "max_tpot_ms": 15}
PER_USER, PER_DEVICE = (f"throughput/output_tokens_per_s_per_{who}" for who in ("user", "device"))


def within_limits(record):
    return record["status"] == "ok" and record["latency/ttft_ms"] < 800 and record["latency/tpot_ms"] < 15


@pytest.fixture(scope="module")
def plans():
    return tc.plan(MODEL, device=["H100", "A100"], num_devices=4, **LOAD, **LIMITS)


def test_every_plan_meets_the_limits_and_the_best_comes_first(plans):
    assert all(map(within_limits, plans))
    assert [plan[PER_DEVICE] for plan in plans] == sorted((plan[PER_DEVICE] for plan in plans), reverse=True)
    assert {plan["num_devices"] for plan in plans} == {4}


def test_mixed_pools_are_searched(plans):
    assert {"H100", "A100"} in [{plan["prefill_device"], plan["device"]} for plan in plans]


def test_each_row_runs_again_to_the_same_figures(plans):
    for plan in plans:
        assert tc.simulate(Scenario.from_record(plan)).to_record().items() <= plan.items()


def test_the_front_is_what_no_other_row_beats_in_both(plans):
    for plan in plans:
        beaten = any(
            other[PER_USER] >= plan[PER_USER] and other[PER_DEVICE] > plan[PER_DEVICE] for other in plans
        )
        assert plan["plan/pareto"] == (not beaten)


def test_no_point_of_a_grid_is_better():
    layouts = [{"tp": tp, "pp": pp, "num_devices": 4} for tp, pp in [(1, 1), (2, 1), (4, 1), (1, 2), (2, 2)]]
    layouts += [{"prefill_devices": count, "decode_devices": 4 - count, "tp": 1} for count in (1, 2, 3)]
    grid = (
        tc.simulate(
            MODEL, device="H100", max_num_batched_tokens=budget, concurrency=clients, **layout, **LOAD
        )
        for layout, budget, clients in product(layouts, (512, 2048, 8192), range(64, 256, 24))
    )
    best = max(
        record[PER_DEVICE] for record in (result.to_record() for result in grid) if within_limits(record)
    )
    at_even_odds = tc.plan(MODEL, device="H100", num_devices=4, confidence=0.5, **LOAD, **LIMITS)
    assert at_even_odds[0][PER_DEVICE] >= 0.98 * best


def test_an_executor_changes_nothing(plans):
    with ThreadPoolExecutor(2) as executor:
        assert (
            tc.plan(MODEL, device=["H100", "A100"], num_devices=4, executor=executor, **LOAD, **LIMITS)
            == plans
        )


def test_prices_decide_the_order_and_give_the_cost():
    prices = {"H100": 5, "a100": 1}
    plans = tc.plan(MODEL, device=["H100", "A100"], num_devices=2, price_per_hour=prices, **LOAD, **LIMITS)
    assert (plans[0]["device"], plans[0]["cost/per_hour"], plans[0]["cost/per_month"]) == ("A100", 2, 1460)
    costs = [plan["cost/per_million_output_tokens"] for plan in plans]
    assert costs == sorted(costs)
    assert {plan["cost/per_hour"] for plan in plans if plan["prefill_device"]} == {6}


def test_a_rate_gets_the_fewest_devices():
    load = {"device": "H100", "request_rate": 40, "num_requests": 4000, **LOAD}
    best = tc.plan(MODEL, disaggregate=False, confidence=0.5, **load, **LIMITS)[0]
    assert within_limits(best)
    for tp, budget in product((1, 2, 4), (None, 512, 2048)):
        if fewer := (best["num_devices"] - 1) // tp * tp:
            fields = {"num_devices": fewer, "tp": tp, "max_num_batched_tokens": budget}
            record = tc.simulate(MODEL, **fields, **load).to_record()
            assert record["load/queued"] or not within_limits(record)


def test_a_trace_is_held_to_the_limits_by_replay(tmp_path):
    trace = tmp_path / "bursts.csv"
    rows = [f"{burst * 4},{1000 + 50 * n},40" for burst in range(4) for n in range(24)]
    trace.write_text("\n".join(["arrival_s,input_len,output_len", *rows]))
    best = tc.plan(MODEL, device="H100", trace=trace, max_ttft_ms=500, percentile=95, tp=1, pp=1)[0]

    def tail_ms(**changes):
        return tc.replay(Scenario.from_record(best).replace(**changes), trace=trace).percentile("ttft_ms", 95)

    # The mean load is light, but a burst is 38,000 tokens at 14 GFLOP each: over 0.5 s at one H100's peak.
    assert best["num_devices"] > 1
    assert best["plan/ttft_ms"] == tail_ms() < 500
    assert tc.sweep([best])[0]["latency/ttft_p95_ms"] == best["plan/ttft_ms"]


@pytest.mark.parametrize(
    ("fields", "binds"),
    [
        ({"max_tpot_ms": 1}, "tpot_ms"),
        ({"max_ttft_ms": 1}, "ttft_ms"),
        ({"request_rate": 1000, "tp": 1, "pp": 1, "disaggregate": False}, "capacity"),
        ({"request_rate": 150, "max_ttft_ms": 2000, "max_tpot_ms": 50}, "capacity"),
        ({"concurrency": 64, "max_num_seqs": 8, "max_tpot_ms": 50}, "capacity"),
        ({"reserved_memory_gb": 70}, "memory"),
    ],
)
def test_the_nearest_miss_says_what_binds(fields, binds):
    plans = tc.plan(MODEL, device="H100", num_devices=1, **fields)
    assert plans == []
    assert plans.nearest_miss["plan/binds"] == binds


def test_the_nearest_miss_for_a_rate_does_not_fill_the_grid():
    # A prompt takes tens of milliseconds, so at one a second a node of replicas is all but idle.
    miss = tc.plan(MODEL, device="H100", request_rate=1, max_ttft_ms=1, tp=1, pp=1).nearest_miss
    assert miss["plan/binds"] == "ttft_ms"
    assert miss["num_devices"] <= 8


def test_only_the_precisions_allowed_are_tried():
    plans = tc.plan(MODEL, device="H100", weights=["bf16", "fp8"], max_num_batched_tokens=[2048], **LIMITS)
    assert plans[0]["weights"] == "fp8"
    assert {(plan["weights"], plan["max_num_batched_tokens"]) for plan in plans} == {
        ("bf16", 2048),
        ("fp8", 2048),
    }


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"max_tpot_ms": float("nan")}, "finite number above 0"),
        ({"device": ["H100", "A100"], "price_per_hour": {"H100": 2}}, "no price for A100"),
        ({"percentile": 90}, "says where limits hold"),
        ({"time_scale": 2}, "speeds up a `trace`"),
        ({"input_len": 10**5}, "past the model's context"),
        ({"prefill_devices": 2}, "chooses the pools itself"),
        ({"tp": 3, "num_devices": 4}, "cannot work"),
    ],
)
def test_bad_questions_are_refused(fields, message):
    with pytest.raises(InputError, match=message):
        tc.plan(MODEL, **fields)


@pytest.mark.parametrize("guess", [1, 36, 37, 500])
def test_a_crossing_is_found_from_any_guess(guess):
    assert least(lambda count: count >= 37, 36 + guess) == 37
    assert largest(lambda count: (count / 20.5) ** 2, guess, 1000, 0.03) == 20
    assert 680 <= largest(lambda count: 0.5 if count <= 700 else 1e9, guess, 10**9, 0.03) <= 700
    assert largest(lambda count: 2, guess, 1000, 0.03) is None


@pytest.mark.parametrize(
    "load",
    [
        {"num_devices": 2, "input_len_std": 1000, "confidence": 0.5},  # rows lie nearest to the limits
        {"request_rate": 8, "burstiness": 0.5, "num_requests": 3000},
    ],
    ids=["closed", "open"],
)
def test_every_row_holds_its_limits_at_the_percentile_in_a_replay(load):
    plans = tc.plan(MODEL, device="H100", percentile=99, **load, **LOAD, **LIMITS)
    assert len(plans) > 2
    for plan in plans:
        replayed = tc.replay(Scenario.from_record(plan)).to_record()
        assert plan["plan/ttft_ms"] == replayed["latency/ttft_p99_ms"] < 800
        assert plan["plan/tpot_ms"] == replayed["latency/tpot_p99_ms"] < 15
    assert max(plan["num_devices"] for plan in plans) <= 3 * plans[0]["num_devices"]


def test_more_devices_never_give_a_worse_plan():
    # A replica needs two of these devices, so every odd one is of no use to it.
    fields = {"device": "A100_40GB", "pp": 1, "disaggregate": False, "max_tpot_ms": 40}
    best = [tc.plan("Qwen/Qwen3-32B", num_devices=count, **fields)[0] for count in range(2, 8)]
    outputs = [plan["throughput/output_tokens_per_s"] for plan in best]
    assert outputs == sorted(outputs)
    assert [(plan["num_devices"], plan["plan/idle_devices"]) for plan in best[:2]] == [(2, 0), (2, 1)]


@pytest.mark.exhaustive
@pytest.mark.xfail(strict=True, reason="Its two pools give 0.2% more than one pool of 64, and not 5%.")
def test_a_whole_rack_beats_the_part_of_it_that_divides_well():
    fields = {"device": "GB200", "weights": "nvfp4", "kv_dtype": "fp8", "input_len": 2000, "output_len": 2000}
    fields |= {"max_ttft_ms": 3000, "max_tpot_ms": 40, "confidence": 0.5}
    part, whole = (tc.plan("deepseek-ai/DeepSeek-R1", num_devices=count, **fields)[0] for count in (64, 72))
    assert whole["throughput/output_tokens_per_s"] > 1.05 * part["throughput/output_tokens_per_s"]


def test_a_model_that_does_not_generate_is_sized_for_a_rate(hub):
    fields = {"model": "google-bert/bert-base-uncased", "device": "L40S", "input_len": 512, "batch_size": 8}
    per_device = 8e3 / tc.deploy(**fields).step_ms([512] * 8, [0] * 8)
    best = tc.plan(**fields, request_rate=2.4 * per_device, max_e2e_s=1, tp=1, pp=1, confidence=0.5)[0]
    assert (best["num_devices"], best["load/queued"]) == (3, False)


def test_a_model_that_does_not_generate_is_planned_at_a_percentile(hub, tcast):
    question = ["--device", "L40S", "--input-len", 128, "--request-rate", 50, "--max-e2e-s", 1]
    assert "Tail latency" in tcast("plan", "google-bert/bert-base-uncased", *question, "--percentile", 99).out


def test_the_answer_is_shown_when_the_rows_go_to_a_file(tcast, tmp_path):
    streams = tcast("plan", MODEL, "--device", "H100", "--max-tpot-ms", 9, "--output", tmp_path / "plans.csv")
    assert "The best plan for" in streams.err


def test_no_clients_are_added_that_would_only_wait():
    best = tc.plan(MODEL, device="H100", max_tpot_ms=20, max_num_batched_tokens=256)[0]
    assert best["load/running"] > best["concurrency"] / 2
