"""A rate of sessions far past saturation is answered from a short run."""

import pytest

import tensor_cast as tc
from tensor_cast.serving.steady_sessions import SteadySessions

WHERE = {"model": "Qwen/Qwen3-8B", "device": "H100"}


@pytest.mark.parametrize("rate", [1e4, 1e9])
def test_the_turns_drawn_do_not_grow_with_the_rate(rate):
    """With 8 places, 66 waiting requests are an overload, and the trial has four times as many sessions."""
    result = tc.simulate(**WHERE, turns=5, think_time_s=10, max_num_seqs=8, request_rate=rate)
    assert sum(len(part.parent) for part in result.served.run.workloads) == 4 * 66 * 5
    assert result.to_record()["load/queued"]
    assert "cannot be sustained" in result.message


def test_a_flooded_deployment_finishes_what_one_request_at_a_time_allows():
    """With one place, first turns run one after another, as single requests do behind a queue.

    The rate is counted over some 52 of them, so it can be one in 52 off.
    """
    fields = WHERE | {"input_len": 2000, "output_len": 50, "max_num_seqs": 1}
    single = tc.simulate(**fields, load="max_throughput", num_requests=200).to_record()
    flooded = tc.simulate(**fields, turns=3, turn_input_len=10, request_rate=1e5).to_record()
    assert flooded["throughput/requests_per_s"] == pytest.approx(
        single["throughput/requests_per_s"], rel=1 / 52
    )


def test_the_trial_leaves_a_sustained_load_as_it_is(monkeypatch):
    fields = WHERE | {"turns": 2, "think_time_s": 3000, "input_len": 50, "output_len": 4, "max_num_seqs": 8}
    with_trial = tc.simulate(**fields, request_rate=2).to_record()
    trials = []
    monkeypatch.setattr(SteadySessions, "_if_plainly_overloaded", lambda *each: trials.append(each))
    assert tc.simulate(**fields, request_rate=2).to_record() == with_trial
    assert len(trials) == 1
    assert not with_trial["load/queued"]
