"""Workloads by name, mixes, and `tcast workload`."""

import json

import numpy as np
import pytest
import yaml

import tensor_cast as tc
from tensor_cast.workload.draws import Draw

WHERE = {"model": "meta-llama/Llama-3.1-8B", "device": "H100"}
MIX = """
classes:
  support: {share: 3, input_len: 500, output_len: 50, max_ttft_ms: 2000}
  agents: {share: 1, workload: coding-agent, turns: 3, max_ttft_ms: 100}
"""


@pytest.fixture
def file(tmp_path):
    def write(text, name="ours.yaml"):
        (tmp_path / name).write_text(text)
        return str(tmp_path / name)

    return write


@pytest.mark.parametrize(
    ("name", "input_len", "output_len", "hit_rate"),
    [
        ("chat", 12_035, 343, 0.37),
        ("rag", 2944, 283, 0),
        ("reasoning", 1268, 1527, 0),
        ("coding-agent", 47_872, 365, 0.942),
    ],
)
def test_each_workload_has_its_published_figures(name, input_len, output_len, hit_rate):
    drawn = Draw(tc.Scenario(model="any", workload=name), longest=131_072).sessions(9000, rate=1)
    assert (drawn.input_len.mean(), drawn.output_len.mean()) == pytest.approx(
        (input_len, output_len), rel=0.03
    )
    assert drawn.best_hit_rate == pytest.approx(hit_rate, abs=0.015)


def test_a_field_changes_a_workload_and_a_stored_one_follows_a_new_name():
    scenario = tc.Scenario(model="any", workload="rag", output_len=566)
    assert (scenario.input_len, scenario.output_len, scenario.output_len_std) == (2944, 566, 2 * 198)
    assert tc.Scenario.from_record(scenario.to_record()) == scenario
    assert tc.Scenario.from_record(scenario.to_record() | {"workload": "reasoning"}).input_len == 1268
    assert tc.Scenario(model="any", workload="Coding agent", turns=1).think_time_s is None


def test_classes_have_their_own_shares_and_limits(file):
    fields = WHERE | {"workload": file(MIX), "request_rate": 0.5}
    record = tc.simulate(**fields).to_record()
    assert record["class/support/share"] == pytest.approx(3 / (3 + 3), abs=0.01)
    assert record["throughput/requests_per_s"] == pytest.approx(0.5 * (0.75 + 0.25 * 3))
    assert (record["class/support/limits_met"], record["class/agents/limits_met"]) == (True, False)
    [row] = tc.sweep([fields])
    assert not row["limits/met"] and "limit of 100 ms for the class agents" in row["message"]
    miss = tc.plan(**fields, num_devices=1, tp=1, pp=1, disaggregate=False).nearest_miss
    assert "for the class agents" in miss["message"]
    replayed = tc.replay(**fields, num_requests=300)
    rows = list(replayed.requests())
    limits = {"support": 2000, "agents": 100}
    assert [row["meets_limits"] for row in rows] == [row["ttft_ms"] <= limits[row["class"]] for row in rows]


def test_a_mix_of_single_requests_takes_any_load(file):
    mix = file(
        "output_len: 20\nclasses: [{name: a, share: 1, input_len: 100}, {name: b, share: 1, input_len: 900}]"
    )
    for load in ({"concurrency": 8}, {"load": "max_throughput"}, {"request_rate": 9}):
        record = tc.simulate(**WHERE, workload=mix, **load).to_record()
        assert record["requests/mean_prompt_tokens"] == pytest.approx(500, rel=0.01)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("input_lenn: 5", "did you mean input_len"),
        ("input_len: 5", "no output_len"),
        ("input_len: -5\noutput_len: 5", r"ours.yaml: input_len must be a positive"),
        ("input_len: 5\noutput_len: 5\nthink_time_s: 3", "needs turns above 1"),
        ("classes: {a: {workload: rag}, b: {workload: rag, share: 1}}", "class a: share must be"),
        ("workload: ours.yaml", "should be one of chat"),
        ("schema_version: 2\nworkload: rag", "upgrade tcast"),
        ("[1, 2]", "keys and values"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(file, text, message):
    with pytest.raises(tc.InputError, match=message):
        tc.simulate(**WHERE, workload=file(text))


def test_a_sheets_own_workload_column_stays_a_label():
    label, typo = tc.sweep([{"Workload": "Support bot", "input_len": 77}, {"workload": "raag"}], **WHERE)
    assert (label["input/workload"], label["workload"], label["status"]) == ("Support bot", None, "ok")
    assert "must be one of chat" in typo["message"]


def test_a_log_is_described_and_its_workload_has_the_same_figures(file, tcast, tmp_path):
    # Each minute of the first hour a session begins, and in the second hour two do.
    starts_s = [*range(0, 3600, 60), *range(3600, 7200, 30)]
    lines = [
        f"{n},{start + 10 * turn},{1000 + 300 * turn},100"
        for n, start in enumerate(starts_s)
        for turn in range(3)
    ]
    trace = file("\n".join(["session_id,arrival_s,input_len,output_len", *lines]), "log.csv")
    [record] = json.loads(tcast("workload", trace, "--format", "json").out)
    figures = [
        record[key] for key in ("requests/sessions", "turns/mean", "think_time_s/p50", "input_len/mean")
    ]
    assert figures == [180, 3, 10, 1300]
    assert record["requests/best_hit_rate"] == pytest.approx((1099 + 1399) / 3900)
    assert [hour["sessions_per_s"] for hour in tc.describe_trace(trace).by_hour()] == pytest.approx(
        [1 / 60, 1 / 30], rel=0.01
    )
    assert "By hour" in tcast("workload", trace).out
    tcast("workload", trace, "--output", tmp_path / "made.yaml")
    assert yaml.safe_load((tmp_path / "made.yaml").read_text())["think_time_s"] == 10
    again = tc.replay(**WHERE, workload=tmp_path / "made.yaml", num_requests=3)
    assert np.array([row["input_len"] for row in again.requests()]) == pytest.approx(
        [1000, 1300, 1600], abs=2
    )
    tcast("workload", trace, "--output", trace, "--format", "csv", status=2)


def test_a_workload_keeps_the_number_of_a_logs_prefixes():
    rows = [(n, 2100, 9, [n % 30, 1, 2, 100 + n]) for n in range(900)]
    made = tc.describe_trace(rows).to_workload()
    assert (made["prefix_len"], made["num_prefixes"]) == pytest.approx((1536, 30), rel=0.04)
