"""Published runs of routers and of drafts, as `benchmarks/traffic_accuracy.py` plays them."""

import statistics
from pathlib import Path

import pytest


@pytest.fixture
def benchmark(reference_data, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    import traffic_accuracy

    return traffic_accuracy


def test_routers_come_in_their_measured_order_and_collapse_at_the_measured_rate(benchmark):
    runs = benchmark.routing_runs()
    for rate in runs["random"]:
        by_measured = sorted(runs[name][rate] for name in ("precise", "random", "load"))
        assert by_measured == sorted(by_measured, key=lambda pair: pair[1])
    for measured_ms, predicted_ms in (pair for stages in runs.values() for pair in stages.values()):
        assert (measured_ms > benchmark.COLLAPSED_MS) == (predicted_ms > benchmark.COLLAPSED_MS)
    blind = {name: runs[name] for name in ("random", "load")}
    assert statistics.median(benchmark.errors_below_collapse(blind)) < 0.3


@pytest.mark.xfail(strict=True, reason="a fully cached prompt at a light load is predicted at about half")
def test_a_cache_aware_router_has_its_measured_ttft_at_a_light_load(benchmark):
    """Its stages near saturation swing with any small change of timing, so they test nothing."""
    measured_ms, predicted_ms = benchmark.routing_runs()["precise"][3]
    assert predicted_ms == pytest.approx(measured_ms, rel=0.3)


def test_drafts_give_their_measured_speed_up(benchmark):
    errors = benchmark.speed_up_errors()
    assert set(errors) == {"draft_model", "eagle3"}
    assert all(statistics.median(map(abs, each)) < 0.12 for each in errors.values())
