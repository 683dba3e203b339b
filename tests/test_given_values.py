"""A value that is given counts as given, and a sound question is not refused."""

import pytest

import tensor_cast as tc
from tensor_cast.planner.replica_search import with_replicas

MODEL, FLUX = "Qwen/Qwen3-8B", "black-forest-labs/FLUX.1-dev"
TRACE = [(n / 50, 3000, 20) for n in range(40)]


def test_a_length_that_equals_the_default_is_used_or_refused():
    with pytest.raises(tc.InputError, match="at most 512 prompt tokens"):
        tc.simulate(FLUX, device="H100", input_len=1024)
    with pytest.raises(tc.InputError, match="`output_len` would have no effect"):
        tc.simulate(FLUX, device="H100", output_len=256)
    with pytest.raises(tc.InputError, match="own lengths"):
        tc.replay(tc.Scenario(model=MODEL, input_len=1024), trace=TRACE)


def test_the_defaults_in_a_record_were_not_given():
    record = tc.simulate(FLUX, device="H100", price_per_hour=2, currency="EUR").to_record()
    assert tc.simulate(tc.Scenario.from_record(record)).to_record() == record
    assert tc.sweep([record])[0]["latency/e2e_s"] == record["latency/e2e_s"]


def test_limits_are_refused_for_training():
    with pytest.raises(tc.InputError, match="`max_e2e_s` would have no effect"):
        tc.sweep([{"model": MODEL, "task": "train"}], device="H100", max_e2e_s=1)


def test_a_steps_record_is_not_run_as_a_load():
    [row] = tc.sweep([record := tc.step(MODEL, device="H100", batch_size=8).to_record()])
    assert row["step/time_ms"] == record["step/time_ms"] and "latency/ttft_ms" not in row


def test_a_replay_keeps_its_trace_under_other_settings():
    result = tc.replay(MODEL, device="H100", trace=TRACE)
    assert result.at().to_record()["latency/ttft_ms"] == result.to_record()["latency/ttft_ms"]
    assert all(0 <= row["throughput/requests_per_s"] <= 11 for row in tc.sensitivity(result))


def test_a_mean_length_is_rounded_and_a_scenario_is_planned(tcast):
    assert tc.Scenario(model=MODEL, input_len=1834.6).input_len == 1835
    assert tc.sweep([{"model": MODEL, "input_len": "1834.6"}])[0]["input_len"] == 1835
    assert tc.plan(tc.Scenario(model=MODEL, device="H100"), max_tpot_ms=20)[0]["device"] == "H100"
    assert "As load rises" in tcast("simulate", MODEL, "--request-rate", 2, "--steady-error", 0.04).out


def test_no_batch_holds_a_request_that_is_over_the_longest():
    served = tc.deploy(MODEL, device="H100", max_model_len=8192)
    assert served.max_batch(context=100_000) == 0 < served.max_batch(context=8192)


def test_a_fleets_replica_includes_the_devices_that_share_its_prompts():
    assert (
        with_replicas(tc.Scenario(model=MODEL, tp=4, cp=2), 3, 8, tc.Scenario(model=MODEL)).num_devices == 24
    )
