"""What the library and the command line say of bad input, and what they take."""

import pickle
import re

import numpy as np
import pytest

import tensor_cast as tc

MODEL = "Qwen/Qwen3-8B"
B = f"{MODEL} --device H100"


@pytest.mark.parametrize(
    ("function", "keywords", "fields"),
    [
        ("simulate", {"device": "H1000", "tp": 0}, ["device", "tp"]),
        ("deploy", {"device": "H1000", "workload": "nope"}, ["device", "workload"]),
        ("train", {"device": "H1000", "framework_profile": "no.yaml"}, ["device", "framework_profile"]),
        ("train", {"from_command": f"vllm serve {MODEL}"}, ["from_command"]),
        ("capacity", {"concurrency": 8, "tp": 0}, ["concurrency", "tp"]),
        ("replay", {"trace": "no.csv", "tp": 0}, ["trace", "tp"]),
    ],
)
def test_the_library_reports_every_error(function, keywords, fields):
    with pytest.raises(tc.InputError) as caught:
        getattr(tc, function)(MODEL, **keywords)
    assert [each.field for each in caught.value.errors] == fields


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (f"simulate {B} --concurency 3 --tp 0", ["did you mean --concurrency?", "--tp must be"]),
        ("calibrate no.csv no2.csv", ["no.csv", "no2.csv"]),
        (f"export {B}", ["--to is required", "dynamo, aibrix"]),
        ("validate", ["TABLE is required"]),
        (f"capacity {B} --concurrency 8", ["capacity finds the load itself; drop --concurrency"]),
        (f"step {B} --request-rate 8", ["--request-rate does not apply to step"]),
        ("workload t.csv --column nope=keep", ["--column names"]),
        (f"simulate {B} --data-parallel-size 2", ["--from-command"]),
        (f"simulate {B} --enable-expert-parallel", ["--from-command"]),
        (f"simulate {B} -tp 2", ["--from-command"]),
        (f"simulate {B} --dtype half", ["--from-command"]),
        *(
            (f"{name} {B} --max-model-len 100", ["--input-len 1024 is over --max-model-len 100"])
            for name in ("simulate", "capacity", "plan", "replay")
        ),
    ],
)
def test_the_command_line_names_every_error_and_its_mend(tcast, tmp_path, monkeypatch, command, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text("arrival_s,input_len,output_len\n0,90,9\n")
    error = tcast(*command.split(), status=2).err
    assert all(each in error for each in words), error


def test_a_trace_has_no_use_for_the_default_prompt():
    assert tc.replay(MODEL, device="H100", trace=[(0, 50, 9)], max_model_len=100).status == "ok"


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("plan", "num-devices"),
        ("plan", "concurrency"),
        ("plan", "routing"),
        ("export", "num-devices"),
        ("validate", "device"),
        ("calibrate", "device"),
    ],
)
def test_help_states_no_default_that_is_not_used(tcast, command, flag):
    text = " ".join(tcast(command, "--help", "all").out.split())
    default = re.search(rf" --{flag} [A-Z]+ .*?Default: ([^.]*)", text)[1]
    assert default not in ("1", "TEST_DEVICE", "least_loaded")


def test_arrays_are_lists():
    as_arrays = tc.step(MODEL, batch_size=np.array([1, 2]), query_len=np.int64(8))
    assert as_arrays.to_record() == tc.step(MODEL, batch_size=[1, 2], query_len=8).to_record()
    with pytest.raises(tc.InputError, match="batch_size"):
        tc.step(MODEL, batch_size=np.ones((2, 2)))


def test_a_fleet_is_a_file_or_a_mapping():
    with pytest.raises(tc.InputError, match="`source` must be"):
        tc.fleet(3)


@pytest.mark.parametrize(
    ("function", "keywords"),
    [
        ("simulate", {}),
        ("simulate", {"request_rate": 2, "num_requests": 50}),
        ("simulate", {"device": "L4", "weights": "fp32"}),
        ("replay", {"trace": [(0, 90, 9), (1, 50, 5)], "max_ttft_ms": 5}),
        ("replay", {"concurrency": 2}),
        ("step", {}),
        ("train", {"method": "lora"}),
    ],
)
def test_results_pickle(function, keywords):
    result = getattr(tc, function)(MODEL, **{"device": "H100"} | keywords)
    record = result.to_record()
    copy = pickle.loads(pickle.dumps(result))
    assert (type(copy), copy.to_record()) == (type(result), record)


def test_a_scenario_shows_what_was_given():
    assert repr(tc.Scenario(tp=2, model=MODEL)) == f"Scenario(model='{MODEL}', tp=2)"
