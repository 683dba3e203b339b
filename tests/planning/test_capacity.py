import pytest

import tensor_cast as tc
from tensor_cast.report.capacity_report import capacity_report

MODEL = "Qwen/Qwen3-8B"


def test_the_rate_is_the_one_that_queueing_theory_gives(tmp_path):
    profile = tmp_path / "bare.yaml"
    profile.write_text(
        "{schema_version: 2, engines: {vllm: {'0.14': {timing: {request_ms: 0, prompt_token_us: 0}}}}}"
    )
    fields = {"device": "H100", "engine_profile": profile, "input_len": 2048, "output_len": 1}
    scenario = tc.Scenario(model=MODEL, **fields, max_num_batched_tokens=2048)
    service_ms = tc.simulate(scenario).to_record()["latency/ttft_ms"]
    record = tc.capacity(scenario, max_ttft_ms=1.5 * service_ms, confidence=0.5)
    # In M/D/1, requests wait half a service at half the load.
    assert record["request_rate"] == pytest.approx(0.5e3 / service_ms, rel=0.04)
    assert record["plan/binds"] == "ttft_ms"


def test_the_record_meets_the_limits_and_a_higher_rate_does_not():
    record = tc.capacity(MODEL, device="H100", max_tpot_ms=12, percentile=95, confidence=0.5)
    scenario = tc.Scenario.from_record(record)
    assert tc.simulate(scenario).to_record().items() <= record.items()
    higher = tc.simulate(scenario, request_rate=1.04 * record["request_rate"]).to_record()
    assert record["latency/tpot_p95_ms"] < 12 < higher["latency/tpot_p95_ms"]


@pytest.mark.parametrize(
    ("lengths", "pool"), [({"input_len": 8000, "output_len": 20}, "prefill"), ({"input_len": 100}, "decode")]
)
def test_it_says_which_pool_binds(lengths, pool):
    pools = {"device": "H100", "prefill_devices": 1, "decode_devices": 1, "num_requests": 2000}
    limits = {"max_ttft_ms": 900, "max_tpot_ms": 11}
    record = tc.capacity(MODEL, **pools, **lengths, **limits)
    assert record["load/binding_pool"] == pool
    assert f"enlarge the {pool} pool" in capacity_report(record).sections[0].facts["Limit"]


def test_limits_that_no_rate_meets_give_none():
    assert tc.capacity(MODEL, device="H100", max_tpot_ms=1) is None


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"request_rate": 3}, "finds the load itself"), ({"reserved_memory_gb": 70}, "does not fit")],
)
def test_bad_questions_are_refused(fields, message):
    with pytest.raises(tc.InputError, match=message):
        tc.capacity(MODEL, device="H100", **fields)
