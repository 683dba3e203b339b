import json

import pytest

import tensor_cast as tc
from tensor_cast.workload.traces import read_trace

WHERE = {"model": "Qwen/Qwen3-8B", "device": "H100"}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        is_text = isinstance(content, str)
        path = tmp_path / ("t.csv" if is_text else "t.jsonl")
        path.write_text(content if is_text else "\n".join(map(json.dumps, content)))
        return path

    return save


def hashed(*timestamps, ids=2, **others):
    lengths = {"input_length": 600, "output_length": 5, "hash_ids": list(range(ids))}
    return [{"timestamp": timestamp} | lengths | others for timestamp in timestamps]


@pytest.mark.parametrize(
    ("content", "gap_s", "cached"),
    [
        (hashed(0, 1500), 1.5, 512),
        (hashed(0, 1500, ids=38, chat_id=1, parent_chat_id=-1), 1500, 592),
        ("Timestamp,Model,Request tokens,Response tokens,Log Type\n5,a,600,5,API\n45,a,600,5,API", 40, 0),
        ("arrived_at,num_prefill_tokens,num_decode_tokens\n1,600,5\n3.5,600,5", 2.5, 0),
        ("Arrival ms;Prompt tokens;Completion tokens\n100;600;5\n350;600;5", 0.25, 0),
    ],
)
def test_each_format_has_its_own_units(saved, content, gap_s, cached):
    workload = read_trace(saved(content)).workload
    assert (workload.arrival_s.tolist(), workload.cached_tokens()[1]) == ([0, gap_s], cached)
    assert (workload.input_len.tolist(), workload.output_len.tolist()) == ([600, 600], [5, 5])


@pytest.mark.parametrize(
    "content",
    [
        hashed(0, 96, ids=38),
        hashed(0.144, 0.27),
        hashed(1_700_000_000, 1_700_000_009),
        "timestamp,input_len,output_len\n0,9,9\n5,9,9",
    ],
)
def test_key_names_alone_do_not_settle_the_unit(saved, content):
    with pytest.raises(tc.InputError, match="any unit"):
        read_trace(saved(content))
    assert read_trace(saved(content), {"timestamp": "arrival_s"}).workload.arrival_s[1] > 0.1


def test_the_public_shapes_read_right(reference_data):
    workload = read_trace(reference_data / "cases/bailian_shape.jsonl").workload
    assert (len(workload.arrival_s), workload.cached_tokens()[2]) == (120, 16 * 16)
    assert workload.arrival_s.max() == pytest.approx(96, abs=1)
    path = reference_data / "cases/burstgpt_shape.csv"
    outputs = [line.split(",")[3] for line in path.read_text().splitlines()[1:]]
    record = tc.replay(**WHERE, trace=path).to_record()
    assert record["requests/failed_in_trace"] == outputs.count("0") > 0
    assert record["requests/finished"] == len(outputs) - outputs.count("0")


def test_failed_requests_are_left_out_and_counted(saved):
    path = saved("arrival_s,input_len,output_len,status_code\n0,9,9,200\n1,9,0,200\n2,9,,503\n3,9,4,200")
    result = tc.replay(**WHERE, trace=path)
    assert [row["output_len"] for row in result.requests()] == [9, 4]
    assert "2 requests of the trace had failed" in result.message


def test_mapped_columns_travel_with_the_record(saved):
    path = saved("t,a,b\n0,90,9\n500,90,9")
    record = tc.replay(**WHERE, trace=path, columns={"t": "arrival_ms", "a": "input_len", "b": "output_len"})
    assert tc.sweep([record.to_record()]) == [record.to_record()]


def test_rows_may_be_given_in_memory():
    rows = [{"arrival_s": 0, "input_len": 90, "output_len": 9}, (1, 80, 8)]
    assert [row["input_len"] for row in tc.replay(**WHERE, trace=rows).requests()] == [90, 80]
    with pytest.raises(tc.InputError, match="needs a column named output_len"):
        tc.replay(**WHERE, trace=[{"arrival_s": 0, "input_len": 90}])


def dated(*times):
    return "TIMESTAMP,ContextTokens,GeneratedTokens\n" + "".join(f"{time},9,9\n" for time in times)


@pytest.mark.parametrize(
    ("times", "gap_s"),
    [
        (["2023-11-16 18:17:03.9799600", "2023-11-16 18:17:04.4799600"], 0.5),
        (["11/16/2023 11:59:59 PM", "11/17/2023 12:00:01 AM"], 2),
        (["12/11/2023 23:59:59", "13/11/2023 00:00:01"], 2),
        (["03.04.2023 10:00:00", "03.04.2023 10:00:07"], 7),
        (["2023/1/6 8:00:00", "2023/1/6 8:00:03"], 3),
    ],
)
def test_dates_are_read_as_spreadsheets_save_them(saved, times, gap_s):
    assert read_trace(saved(dated(*times))).workload.arrival_s.tolist() == [0, gap_s]


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        (["01/02/2023 23:59:59", "02/02/2023 00:00:01"], "day or month"),
        (["11/16/2023 18:17", "11/16/2023 18:17", "11/16/2023 18:18"], "lost their seconds"),
        (["17:04.0", "17:04.1"], "has no date"),
    ],
)
def test_dates_that_do_not_settle_the_gaps_are_refused(saved, times, cause):
    with pytest.raises(tc.InputError, match=cause):
        read_trace(saved(dated(*times)))


@pytest.mark.parametrize("line", ["1,-5,3", "soon,5,3", "nan,5,3", "1,5", "1,2.5,3"])
def test_a_bad_row_gives_its_line(saved, line):
    with pytest.raises(tc.InputError, match="line 3"):
        read_trace(saved(f"arrival_s,input_len,output_len\n0,9,9\n{line}"))


def test_a_gateways_log_has_its_own_words_for_time_and_failure(saved):
    rows = ["2026-01-05 10:00:00,9,9,stop", "2026-01-05 10:00:01,9,4,abort", "2026-01-05 10:00:03,9,9,length"]
    trace = read_trace(saved("\n".join(["Start time,prompt_tokens,completion_tokens,finish_reason", *rows])))
    assert (trace.workload.arrival_s.tolist(), trace.failed) == ([0, 3], 1)
