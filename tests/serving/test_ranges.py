import json
import math
import re

import pytest

import tensor_cast as tc
from tensor_cast.errors import InputError

MODEL = "Qwen/Qwen3-8B"
WHERE = {"model": MODEL, "device": "H100"}


@pytest.fixture
def known_ranges(tmp_path):
    """A profile under which every measurement lies from half of its prediction to 1.5 times it."""
    spread = [{"below": math.log(2), "above": math.log(1.5), "median": math.log(1.1)}]
    spreads = dict.fromkeys(["ttft", "ttft_tail", "tpot", "tpot_tail", "e2e", "throughput"], spread)
    spreads["kv_pool"] = [{"below": 2, "above": 1}]
    (tmp_path / "ranges.json").write_text(json.dumps({"schema_version": 2, "accuracy": {"spreads": spreads}}))
    return WHERE | {"engine_profile": tmp_path / "ranges.json"}


def ends(record, key):
    return record[f"low/{key}"], record[f"high/{key}"]


def test_every_latency_throughput_and_capacity_lies_in_its_range():
    record = tc.simulate(**WHERE, concurrency=8).to_record()
    keys = [key for key in record if key.startswith(("latency/", "throughput/")) and record[key] is not None]
    assert len(keys) > 20
    for key in [*keys, "memory/kv_capacity_tokens", "memory/kv_pool_gib"]:
        low, high = ends(record, key)
        assert 0 < low < record[key] < high
    assert record["basis/not_validated"] is None


def test_a_range_is_as_lopsided_as_the_errors(known_ranges):
    record = tc.simulate(**known_ranges).to_record()
    tpot_ms, pool_gib = record["latency/tpot_ms"], record["memory/kv_pool_gib"]
    assert ends(record, "latency/tpot_ms") == pytest.approx((tpot_ms / 2, 1.5 * tpot_ms))
    per_user = ends(record, "throughput/output_tokens_per_s_per_user")
    assert per_user == pytest.approx((1e3 / (1.5 * tpot_ms), 2e3 / tpot_ms))
    assert ends(record, "memory/kv_pool_gib") == pytest.approx((pool_gib - 2, pool_gib + 1))
    assert record["basis/tpot_error_pct"] == 10


def test_near_capacity_a_range_holds_what_slower_steps_would_give(known_ranges):
    """Steps 5% slower act as a rate 5% higher, with all times 5% longer."""
    usual, busier = (tc.simulate(**known_ranges, request_rate=rate).to_record() for rate in (14, 14 * 1.05))
    felt = math.log(1.05 * busier["latency/tpot_ms"] / usual["latency/tpot_ms"]) / math.log(1.05)
    widened = math.log(usual["high/latency/tpot_ms"] / usual["latency/tpot_ms"]) / math.log(1.5)
    assert felt > 1.5
    assert widened == pytest.approx(felt, rel=0.25)


def test_a_tail_is_never_surer_than_the_median():
    record = tc.simulate("Qwen/Qwen3-30B-A3B", device="MI300X").to_record()
    assert record["high/latency/ttft_p99_ms"] >= record["high/latency/ttft_p50_ms"]


def test_a_changed_copy_of_a_device_is_not_validated(tmp_path):
    for name, change in (("dearer", "power_w: 900"), ("faster", "memory: {bandwidth_gb_s: 20000}")):
        (tmp_path / f"{name}.yaml").write_text(f"extends: H100\n{change}")
    dearer, faster = (
        tc.simulate(MODEL, device=tmp_path / f"{n}.yaml").to_record() for n in ("dearer", "faster")
    )
    assert dearer["basis/not_validated"] is None
    assert "these figures" in faster["basis/not_validated"]


@pytest.mark.parametrize("engine", ["vllm", "sglang"])
@pytest.mark.parametrize("device", ["H100", "MI300X"])
def test_a_vendors_tuning_is_no_slower_than_the_stock_engine(engine, device):
    stock, tuned = (
        tc.deploy("Qwen/Qwen3-30B-A3B", device=device, engine=engine, tuning=t) for t in ("stock", "vendor")
    )
    assert tuned.decode_ms(8, 1000) < stock.decode_ms(8, 1000)
    assert tuned.prefill_ms(2000) <= stock.prefill_ms(2000)


def test_a_sustained_rate_is_in_doubt_only_as_far_as_the_capacity_is(known_ranges):
    """The capacity may be half of what is predicted."""
    key = "throughput/requests_per_s"
    most = tc.simulate(**WHERE, load="max_throughput").to_record()[key]
    assert ends(tc.simulate(**known_ranges, request_rate=2).to_record(), key) == (2, 2)
    low, high = ends(tc.simulate(**known_ranges, request_rate=0.7 * most).to_record(), key)
    assert (low, high) == pytest.approx((most / 2, 0.7 * most), rel=0.05)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"device": "TEST_DEVICE"}, "made up"),
        ({"device": "GAUDI3"}, "this vendor"),
        ({"num_devices": 2, "pp": 2}, "pipeline stages"),
        ({"engine": "eager"}, "eager engine"),
        ({"set": {"memory/bandwidth_gb_s": 9000}}, "these figures"),
    ],
)
def test_what_no_run_resembles_quotes_no_error(fields, why):
    record = tc.simulate(**WHERE | fields).to_record()
    assert why in record["basis/not_validated"]
    assert (record["basis/tpot_error_pct"], *ends(record, "latency/tpot_ms")) == (None, None, None)


def test_reports_show_the_range_or_why_there_is_none(tcast):
    assert "in 8 cases of 10" in " ".join(tcast("simulate", MODEL, "--device", "H100").out.split())
    assert "not validated" in tcast("simulate", MODEL, "--device", "GAUDI3").out


def test_a_limit_at_the_top_of_the_range_has_odds_of_nine_in_ten(known_ranges):
    fields = known_ranges | {"concurrency": 8, "max_num_batched_tokens": 8192}
    limit_ms = 1.5 * tc.simulate(**fields).to_record()["latency/tpot_ms"]
    (plan,) = tc.plan(**fields, max_tpot_ms=limit_ms)
    assert plan["plan/odds"] == pytest.approx(0.9)
    missed = tc.plan(**fields, max_tpot_ms=limit_ms, confidence=0.95)
    assert missed == []
    assert "the confidence asked for is 95%" in missed.nearest_miss["message"]


def test_two_limits_are_less_likely_to_hold_than_one(known_ranges):
    fields = known_ranges | {"concurrency": 8, "max_num_batched_tokens": 8192}
    record = tc.simulate(**fields).to_record()
    limits = {f"max_{name}": 1.5 * record[f"latency/{name}"] for name in ("ttft_ms", "tpot_ms")}
    assert tc.plan(**fields, **limits)[0]["plan/odds"] == pytest.approx(0.9 * 0.9)


def test_confidence_costs_output_and_the_plan_says_how_much():
    question = WHERE | {"max_tpot_ms": 15, "max_num_batched_tokens": 1024}
    bold, usual, wary = (tc.plan(**question, confidence=odds) for odds in (0.5, 0.8, 0.95))
    assert all(plan["plan/odds"] >= 0.8 for plan in usual)
    assert usual == tc.plan(**question)
    assert bold[0]["concurrency"] > usual[0]["concurrency"] > wary[0]["concurrency"]
    assert 14 < bold[0]["latency/tpot_ms"] < 15
    assert usual.at_even_odds["concurrency"] == pytest.approx(bold[0]["concurrency"], rel=0.1)
    assert bold.at_even_odds is None


def test_a_rate_alone_keeps_a_margin_of_capacity(tcast):
    question = ["plan", MODEL, "--device", "H100", "--tp", 1, "--pp", 1, "--no-disaggregate"]
    printed = tcast(*question, "--request-rate", 200, "--num-requests", 2000, "--price-per-hour", 2).out
    assert re.search(
        r"At even odds .* would do, and save [\d,]+ in your currency a month", " ".join(printed.split())
    )


@pytest.mark.parametrize("confidence", [0.2, 1, 80, "high"])
def test_a_confidence_is_a_share_from_even_odds_up(confidence):
    with pytest.raises(InputError, match=r"from 0\.5 to 0\.99"):
        tc.plan(**WHERE, max_tpot_ms=15, confidence=confidence)
