import math
from pathlib import Path

import pytest

from tensor_cast.errors import InputError
from tensor_cast.files.records import nest
from tensor_cast.spec.scenario import FIELDS, Scenario

NUMERIC = [name for name, spec in FIELDS.items() if spec.kind in (int, float)]


@pytest.mark.parametrize("name", NUMERIC)
def test_no_number_may_be_nan_infinite_negative_or_a_truth_value(name):
    for value in (math.nan, math.inf, "nan", -1, True):
        with pytest.raises(InputError, match=f"`{name}` must be"):
            Scenario.from_fields(model="m", **{name: value})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"concurrency": 0}, "positive integer"),
        ({"concurrency": 1.5}, "positive integer"),
        ({"prefix_cache_hit_rate": 1}, "at least 0 and below 1"),
        ({"device": "  "}, "not blank"),
        ({"weights": "fp7"}, "one of fp32, bf16"),
        ({"inputlen": 8}, "did you mean `input_len`"),
        ({"load": "open_loop"}, "needs `request_rate`"),
        ({"load": "static_batch", "request_rate": 2}, "no meaning"),
        ({"draft_model": "small"}, "needs `speculative_tokens`"),
        ({"input_len": 100, "max_model_len": 99}, "100 is over `max_model_len` 99"),
        ({"prefill_devices": 2}, "need `decode_devices`"),
        ({"prefill_devices": 2, "decode_devices": 4, "num_devices": 8}, "is 8 but the pools hold 6"),
        ({"set": {"power_w": math.nan}}, "power_w must be finite"),
    ],
)
def test_bad_input_is_refused_in_one_line(fields, message):
    with pytest.raises(InputError, match=message) as refusal:
        Scenario.from_fields(model="m", **fields)
    assert "\n" not in str(refusal.value)


def test_what_follows_from_other_fields_is_filled_in():
    assert Scenario.from_fields(model="m", request_rate=3).load == "open_loop"
    assert Scenario.from_fields(model="m", prefill_devices=2, decode_devices=4).num_devices == 6
    assert Scenario.from_fields(model="m", speculative_tokens=0).speculative_tokens is None


def test_spelling_is_forgiven():
    scenario = Scenario.from_fields(model=Path("a/b"), weights="FP8", load="Static-Batch", concurrency="8")
    assert (scenario.model, scenario.weights, scenario.load, scenario.concurrency) == (
        "a/b",
        "fp8",
        "static_batch",
        8,
    )


def test_flat_and_nested_records_give_the_scenario_back():
    scenario = Scenario.from_fields(model="m", tp=2, set={"memory": {"bandwidth_gb_s": 4000}})
    record = scenario.to_record() | {"latency/ttft_ms": 1.0, "status": "ok"}
    assert record["set/memory/bandwidth_gb_s"] == 4000
    assert Scenario.from_record(record) == Scenario.from_record(nest(record)) == scenario


def test_a_record_cannot_switch_on_remote_code():
    assert not Scenario.from_record({"model": "m", "trust_remote_code": True}).trust_remote_code
    assert Scenario.from_record({"model": "m"}, trust_remote_code=True).trust_remote_code


def test_a_record_of_a_later_format_is_refused():
    with pytest.raises(InputError, match="format_version 99"):
        Scenario.from_record({"model": "m", "format_version": 99})
