from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

import tensor_cast as tc
from tensor_cast.errors import InputError
from tensor_cast.planning.roots import largest, least
from tensor_cast.scenario import Scenario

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
    assert ("H100", "A100") in {(plan["prefill_device"], plan["device"]) for plan in plans}


def test_each_row_runs_again_to_the_same_figures(plans):
    for plan in plans:
        assert tc.simulate(Scenario.from_record(plan)).to_record().items() <= plan.items()


def test_the_front_is_what_no_other_row_beats_in_both(plans):
    for plan in plans:
        beaten = any(
            other[PER_USER] >= plan[PER_USER] and other[PER_DEVICE] > plan[PER_DEVICE] for other in plans
        )
        assert plan["plan/pareto"] == (not beaten)


def test_no_point_of_a_grid_is_better(plans):
    layouts = [{"tp": tp, "pp": pp, "num_devices": 4} for tp, pp in [(1, 1), (2, 1), (4, 1), (1, 2), (2, 2)]]
    layouts += [{"prefill_devices": count, "decode_devices": 4 - count, "tp": 1} for count in (1, 2, 3)]
    grid = (
        tc.simulate(
            MODEL, device="H100", max_num_batched_tokens=budget, concurrency=clients, **layout, **LOAD
        )
        for layout, budget, clients in product(layouts, (512, 2048, 8192), range(32, 400, 16))
    )
    best = max(
        record[PER_DEVICE] for record in (result.to_record() for result in grid) if within_limits(record)
    )
    assert plans[0][PER_DEVICE] >= best


def test_an_executor_changes_nothing(plans):
    with ThreadPoolExecutor(2) as executor:
        assert (
            tc.plan(MODEL, device=["H100", "A100"], num_devices=4, executor=executor, **LOAD, **LIMITS)
            == plans
        )


def test_prices_decide_the_order_and_give_the_cost():
    prices = {"H100": 20, "a100": 1}
    plans = tc.plan(MODEL, device=["H100", "A100"], num_devices=2, price_per_hour=prices, **LOAD, **LIMITS)
    assert (plans[0]["device"], plans[0]["cost/per_hour"], plans[0]["cost/per_month"]) == ("A100", 2, 1460)
    costs = [plan["cost/per_million_output_tokens"] for plan in plans]
    assert costs == sorted(costs)
    assert {plan["cost/per_hour"] for plan in plans if plan["prefill_device"]} == {21}


def test_a_rate_gets_the_fewest_devices():
    best = tc.plan(MODEL, device="H100", request_rate=40, disaggregate=False, **LOAD, **LIMITS)[0]
    assert within_limits(best)
    assert best["throughput/requests_per_s"] == 40
    for tp, budget in product((1, 2, 4), (None, 512, 2048)):
        if fewer := (best["num_devices"] - 1) // tp * tp:
            fields = {"num_devices": fewer, "tp": tp, "max_num_batched_tokens": budget, "request_rate": 40}
            record = tc.simulate(MODEL, device="H100", **fields, **LOAD).to_record()
            assert record["load/queued"] or not within_limits(record)


def test_a_rate_that_only_the_estimate_sustains_gets_more_devices():
    fields = {"device": "H100", "tp": 1, "pp": 1, "max_num_batched_tokens": 8192, "input_len": 4000}
    fields |= {"request_rate": 3, "output_len": 30}
    one = tc.simulate(MODEL, **fields)
    limit = (one.estimate.tpot_ms + tc.replay(MODEL, **fields).to_record()["latency/tpot_ms"]) / 2
    assert one.estimate.tpot_ms < limit, "the estimate has to be the kinder for this test to mean anything"
    best = tc.plan(MODEL, **fields, max_tpot_ms=limit, disaggregate=False)[0]
    assert best["num_devices"] == 2
    assert tc.replay(Scenario.from_record(best)).to_record()["latency/tpot_ms"] < limit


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
        ({"request_rate": 1000}, "capacity"),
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
        ({"percentile": 90}, "need a `trace`"),
        ({"prefill_devices": 2}, "chooses the pools itself"),
        ({"tp": 3, "num_devices": 4}, "cannot work"),
    ],
)
def test_bad_questions_are_refused(fields, message):
    with pytest.raises(InputError, match=message):
        tc.plan(MODEL, **fields)


@pytest.mark.parametrize("guess", [1, 36, 37, 500])
def test_roots_are_found_from_any_guess(guess):
    assert least(lambda count: count >= 37, guess, 1000) == 37
    assert least(lambda count: False, guess, 1000) is None
    assert largest(lambda count: (count / 20.5) ** 2, guess, 1, 1000) == 20
    assert 680 <= largest(lambda count: 0.5 if count <= 700 else 1e9, guess, 1, 10**9) <= 700
    assert largest(lambda count: 2, guess, 1, 1000) is None


@pytest.mark.parametrize(
    "fields",
    [
        {
            "input_len": 4096,
            "output_len": 128,
            "length_range_ratio": 0.8,
            "max_ttft_ms": 200,
            "max_tpot_ms": 20,
        },
        {"input_len": 200, "output_len": 6000, "max_ttft_ms": 3000, "max_tpot_ms": 60},
    ],
    ids=["tight first token", "outputs that outgrow the pool"],
)
def test_the_best_closed_loop_holds_in_a_replay(fields):
    best = tc.plan("meta-llama/Llama-3.1-8B", device="H200", num_devices=2, disaggregate=False, **fields)[0]
    replayed = tc.replay(tc.Scenario.from_record(best)).to_record()
    assert replayed["latency/ttft_ms"] < 1.05 * fields["max_ttft_ms"]
    assert best["concurrency"] <= best["memory/max_concurrency"]
