import statistics
from pathlib import Path

import pytest

import tensor_cast as tc

WHERE = {"model": "meta-llama/Llama-3.1-8B", "device": "H100", "input_len": 16, "output_len": 500}


def test_one_request_draws_what_its_traffic_and_arithmetic_say():
    record = tc.simulate(**WHERE).to_record()
    step_s = record["latency/tpot_ms"] / 1e3  # which reads 7.5 billion weights, and multiplies by each once
    share = 0.37 + 0.35 * 15e9 / 3350e9 / step_s + 0.68 * (15e9 / 989.4e12 / step_s) ** 0.5
    assert record["power/mean_kw"] == pytest.approx(0.7 * share, rel=0.01)
    assert record["energy/joules_per_output_token"] == pytest.approx(700 * share * step_s, rel=0.02)


def test_power_rises_from_idle_to_the_rating_and_counts_every_pool():
    idle = tc.simulate(**WHERE, request_rate=1e-4, num_devices=2, tp=1, set={"idle_power_w": 90}).to_record()
    assert idle["power/mean_kw"] == pytest.approx(2 * 0.09, rel=0.01)
    full = tc.simulate(**WHERE | {"input_len": 8000, "output_len": 1}, concurrency=32).to_record()
    assert 0.9 * 0.7 < full["power/mean_kw"] <= 0.7
    pools = tc.simulate(**WHERE, prefill_devices=1, decode_devices=1).to_record()
    alone_kw = tc.simulate(**WHERE).to_record()["power/mean_kw"]
    assert pools["power/mean_kw"] == pytest.approx(alone_kw + 0.15 * 0.7, rel=0.02)


@pytest.mark.exhaustive
@pytest.mark.xfail(strict=True, reason="The median error is 10.3%.")
def test_published_power_is_met_to_a_tenth(reference_data, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    from power_accuracy import runs

    ratios = [
        1e3 * each.to_record()["power/mean_kw"] / each.scenario.num_devices / float(row["power_w"])
        for row, each in runs()
    ]
    assert statistics.median(abs(ratio - 1) for ratio in ratios) < 0.1
