"""Conversations, spans and gateways' logs, and what any log may hold: several models and stray times."""

import csv
import json
from datetime import datetime, timedelta

import pytest

import tensor_cast as tc
from tensor_cast.fleets.fleet_reading import read_forecast
from tensor_cast.workload.traces import read_trace

WHERE = {"model": "Qwen/Qwen3-8B", "device": "H100"}
START = datetime(2026, 6, 1, 9)
START_NS = 1_780_304_400 * 10**9


@pytest.fixture
def saved(tmp_path):
    def save(content, name="log.json"):
        path = tmp_path / name
        if isinstance(content, str):
            path.write_text(content)
        elif name.endswith(".csv"):
            with path.open("w", newline="") as file:
                writer = csv.DictWriter(file, content[0])
                writer.writeheader()
                writer.writerows(content)
        else:
            path.write_text(
                "\n".join(map(json.dumps, content)) if name.endswith("l") else json.dumps(content)
            )
        return path

    return save


def requests(trace):
    return list(zip(*(column.tolist() for column in trace.workload[:3]), strict=True))


def at(seconds):
    return (START + timedelta(seconds=seconds)).isoformat()


def text(tokens):
    return "x" * (4 * tokens - 2)


def sharegpt(*lengths):
    turns = [{"from": ("human", "gpt")[n % 2], "value": text(tokens)} for n, tokens in enumerate(lengths)]
    return {"id": "same", "conversations": turns}


def chat(*lengths):
    turns = [{"role": ("user", "assistant")[n % 2], "content": text(each)} for n, each in enumerate(lengths)]
    return {"messages": turns}


@pytest.mark.parametrize("name", ["log.json", "log.jsonl"])
@pytest.mark.parametrize("conversation", [sharegpt, chat])
def test_each_reply_is_a_request_for_all_that_came_before(saved, conversation, name):
    trace = read_trace(saved([conversation(100, 20, 30, 40), conversation(7, 9, 50)], name))
    assert requests(trace) == [(0, 100, 20), (0, 150, 40), (0, 7, 9)]
    assert (trace.workload.parent.tolist(), trace.is_timed) == ([-1, 0, -1], False)
    assert "A last prompt without a reply is left out, in 1 of the conversations" in trace.notes


def test_messages_of_every_kind():
    messages = [
        {"role": "system", "content": "s" * 40},
        {"role": "assistant", "content": "greeting"},
        {
            "role": "user",
            "content": [{"type": "text", "text": "好" * 10}, {"type": "image_url", "image_url": "u"}],
        },
        {"role": "assistant", "content": None, "tool_calls": [{"name": "look"}]},
        {"role": "tool", "content": "r" * 38},
        {"role": "assistant", "content": "a" * 10},
        {"role": "assistant", "content": "b" * 12},
    ]
    trace = read_trace([{"messages": messages}])
    # 40 + 8 + 30 bytes are 20 tokens, the call's 16 are 5, the result's 38 are 10, and 22 are 6.
    assert requests(trace) == [(0, 20, 5), (0, 35, 6)]
    assert any("the messages have 1" in note for note in trace.notes)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"messages": [{"role": "critic", "content": "a"}]}], "row 1, column messages: .* from 'critic'"),
        ([{"messages": [{"role": "user", "body": "a"}]}], "neither a value nor a content"),
        ([chat(9), chat(9, 9, 9)], "prompts alone"),
        ([{"title": "a", "size": 9}], "needs a column named input_len, and has title, size"),
    ],
)
def test_conversations_that_cannot_be_counted_are_refused(rows, message):
    with pytest.raises(tc.InputError, match=message):
        read_trace(rows)


def test_conversations_are_replayed_at_a_rate_or_by_clients(saved):
    path = saved([sharegpt(100, 20, 30, 40)] * 4)
    paced = tc.replay(**WHERE, trace=path, request_rate=0.5, arrivals="constant")
    rows = list(paced.requests())
    assert [row["arrival_s"] for row in rows[::2]] == pytest.approx([2, 4, 6, 8])
    assert rows[1]["arrival_s"] == pytest.approx(2 + rows[0]["e2e_s"])
    by_clients = tc.replay(**WHERE, trace=path, concurrency=8)
    assert "Only 4 of the 8 clients" in by_clients.message
    records = [paced.to_record(), by_clients.to_record()]
    assert tc.sweep(records) == records


@pytest.mark.parametrize("ask", [tc.replay, tc.plan])
@pytest.mark.parametrize(
    ("load", "message"),
    [
        ({}, "give a `request_rate` .* or a `concurrency`"),
        ({"request_rate": 2, "concurrency": 2}, "give one of the two"),
        ({"time_scale": 2}, "has no times"),
    ],
)
def test_conversations_need_one_load(saved, ask, load, message):
    with pytest.raises(tc.InputError, match=message):
        ask(**WHERE, trace=saved([sharegpt(9, 9)]), **load)


@pytest.mark.parametrize("load", [{"request_rate": 2}, {"concurrency": 3}])
def test_a_plan_for_conversations_runs_again(saved, load):
    path = saved([sharegpt(100, 20, 30, 40)] * 6)
    best = tc.plan(**WHERE, **load, trace=path, max_tpot_ms=50, tp=1, pp=1, disaggregate=False)[0]
    assert (best["num_devices"], best["requests/finished"]) == (1, 12)
    assert load.items() <= best.items()
    assert tc.sweep([best])[0]["latency/ttft_ms"] == best["latency/ttft_ms"]


def span(name, seconds, usage=(), parent=None, failed=False, **attributes):
    attributes = {f"gen_ai.{key.replace('_', '.')}": value for key, value in attributes.items()}
    attributes |= dict(zip(("gen_ai.usage.input_tokens", "gen_ai.usage.output_tokens"), usage, strict=False))
    return {"id": name, "seconds": seconds, "parent": parent, "failed": failed, "attributes": attributes}


CHAT = {"operation_name": "chat", "request_model": "m"}
SPANS = [
    span("http", 0),
    span("agent", 0, (300, 30), "http", operation_name="invoke_agent"),
    span("client", 0.5, (100, 10), "agent", **CHAT),
    span("post", 0.75, (), "client"),
    span("server", 1, (100, 10), "post"),
    span("tool", 2, (), "agent", operation_name="execute_tool"),
    span("embed", 2, (50,), "tool", operation_name="embeddings", request_model="e"),
    span("retry", 2.5, (), "agent", failed=True, **CHAT),
    span("second", 3.5, (200, 20), "agent", **CHAT),
    span("raw", 3.5, (), "second", request_model="m"),
]


def as_list(spans):
    rows = [
        {"span_id": each["id"], "parent_span_id": each["parent"], "start_time": at(each["seconds"])}
        | {"attributes": each["attributes"], "status": {"code": 2 if each["failed"] else 1}}
        for each in spans
    ]
    return json.dumps({"trace_id": "t", "spans": rows})


def as_otlp(spans):
    rows = [
        {"traceId": "t", "spanId": each["id"], "parentSpanId": each["parent"] or ""}
        | {"startTimeUnixNano": str(START_NS + int(each["seconds"] * 1e9))}
        | {"status": {"code": "STATUS_CODE_ERROR"} if each["failed"] else {}}
        | {
            "attributes": [
                {"key": key, "value": {"intValue" if isinstance(value, int) else "stringValue": str(value)}}
                for key, value in each["attributes"].items()
            ]
        }
        for each in spans
    ]
    return json.dumps({"resourceSpans": [{"resource": {}, "scopeSpans": [{"scope": {}, "spans": rows}]}]})


def as_otlp_lines(spans):
    """The second batch is sent twice."""
    return "\n".join(map(as_otlp, (spans[:4], spans[4:], spans[4:])))


def as_console(spans):
    rows = (
        {"name": "s", "context": {"trace_id": "0x1", "span_id": each["id"]}, "parent_id": each["parent"]}
        | {"start_time": f"{at(each['seconds'])}Z", "attributes": each["attributes"], "events": []}
        | {"status": {"status_code": "ERROR" if each["failed"] else "UNSET"}}
        for each in spans
    )
    return "".join(json.dumps(row, indent=4) + "\n" for row in rows)


def with_old_names(spans):
    return (
        as_otlp(spans).replace("input_tokens", "prompt_tokens").replace("output_tokens", "completion_tokens")
    )


@pytest.mark.parametrize(
    ("write", "name"),
    [
        (as_list, "log.json"),
        (as_otlp, "log.json"),
        (with_old_names, "log.json"),
        (as_otlp_lines, "log.json"),
        (as_console, "log.json"),
        (as_console, "console.txt"),
    ],
)
def test_each_call_of_a_model_counts_once(saved, write, name):
    trace = read_trace(saved(write(SPANS), name))
    assert (requests(trace), trace.failed, trace.start_in_week_s) == (
        [(0, 100, 10), (2.5, 200, 20)],
        1,
        32_401,
    )
    assert trace.notes == ("1 row is left out: the operation embeddings is not one call for text",)


def test_a_call_with_tokens_of_its_own_counts_beside_those_within_it(saved):
    trace = read_trace(saved(as_otlp([span("a", 0, (90, 9), **CHAT), span("b", 1, (40, 4), "a", **CHAT)])))
    assert requests(trace) == [(0, 90, 9), (1, 40, 4)]
    assert "the span 'a'" in trace.notes[0]


def test_a_conversation_of_spans_is_a_session(saved):
    spans = [
        span("agent", 0, conversation_id="c"),
        span("a", 0, (90, 9), "agent"),
        span("b", 9, (120, 4), "agent"),
    ]
    assert read_trace(saved(as_otlp(spans))).workload.parent.tolist() == [-1, 0]


def test_a_call_without_its_tokens_is_refused_if_its_model_is_read(saved):
    path = saved(as_otlp([span("a", 0, (90, 9), **CHAT), span("b", 1, **CHAT | {"request_model": "other"})]))
    with pytest.raises(tc.InputError, match=r"span 2: the span 'b' .* lacks its counts"):
        read_trace(path, trace_model="all")
    assert requests(read_trace(path, trace_model="m")) == [(0, 90, 9)]
    with pytest.raises(tc.InputError, match="none of its 1 spans is a call"):
        read_trace(saved(as_otlp(SPANS[:1])))


def spent(seconds, model="small", **changes):
    row = {
        "request_id": f"r{seconds}",
        "call_type": "acompletion",
        "startTime": f"{at(seconds)}Z",
        "model": model,
    }
    row |= {"prompt_tokens": 100 + seconds, "completion_tokens": 10, "cache_hit": "None", "status": "success"}
    return (
        row
        | {"created_at": at(99), "session_id": "None", "messages": "x" * 140_000 if seconds == 2 else "{}"}
        | changes
    )


SPEND = [
    spent(0),
    spent(1, cache_hit="True"),
    spent(2, "large", cache_hit="False"),
    spent(3, "embedder", call_type="aembedding", completion_tokens=0),
    spent(4, call_type="", status="failure", prompt_tokens=0, completion_tokens=0),
    spent(5, call_type="anthropic_messages"),
]


def page(rows):
    return {"data": rows, "total": 6, "page": 1, "page_size": 4, "total_pages": 2}


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (SPEND, "log.json"),
        (SPEND, "log.jsonl"),
        (SPEND, "log.csv"),
        (json.dumps(SPEND), "log.jsonl"),
        (page(SPEND), "log.json"),
        ([page(SPEND[:4]), page(SPEND[2:])], "log.jsonl"),
        ([row | {"startTime": START_NS / 1e9 + n} for n, row in enumerate(SPEND)], "log.jsonl"),
    ],
    ids=["JSON", "JSONL", "CSV", "a list as JSONL", "a page", "pages that overlap", "Unix times"],
)
def test_a_gateways_log_has_only_what_reached_a_gpu(saved, content, name):
    trace = read_trace(saved(content, name), trace_model="all")
    assert (requests(trace), trace.failed) == ([(0, 100, 10), (2, 102, 10), (5, 105, 10)], 1)
    assert not trace.workload.has_sessions


def test_an_unknown_call_that_has_output_is_refused():
    with pytest.raises(tc.InputError, match="row 2: the call_type 'novel' is not known"):
        read_trace([spent(0), spent(1, call_type="novel")])


def test_missing_pages_are_named(saved):
    assert "only 2 of the log's 6 rows" in read_trace(saved(page(SPEND[:2]))).notes[0]


def test_another_logs_cache_hit_could_be_the_engines():
    rows = [{"arrival_s": n, "input_len": 9, "output_len": 9, "cache_hit": bool(n)} for n in range(2)]
    with pytest.raises(tc.InputError, match="row 2, column cache_hit"):
        read_trace(rows)
    assert len(requests(read_trace(rows, {"cache_hit": "gateway_cache_hit"}))) == 1
    assert len(requests(read_trace(rows, {"cache_hit": "keep"}))) == 2


def test_a_log_of_several_models_asks_which_is_meant(saved, tcast):
    path = saved(SPEND)
    assert "small (2), large (1); set --trace-model" in tcast("workload", path, status=2).err
    assert "one of small, large" in tcast("workload", path, "--trace-model", "tiny", status=2).err
    [record] = json.loads(tcast("workload", path, "--trace-model", "large", "--format", "json").out)
    assert (record["requests/total"], record["requests/failed_in_trace"]) == (1, 0)
    with pytest.raises(tc.InputError, match="no column named model"):
        read_trace([(0, 9, 9)], trace_model="small")


def test_the_chosen_model_travels_with_the_record(saved):
    record = tc.replay(**WHERE, trace=saved(SPEND), trace_model="small").to_record()
    assert (record["requests/finished"], tc.sweep([record])) == (2, [record])


def test_a_record_that_has_no_trace_model_was_of_all_models(saved):
    record = tc.replay(**WHERE, trace=saved(SPEND), trace_model="all").to_record()
    del record["replay/trace_model"]
    assert tc.sweep([record])[0]["requests/finished"] == 3


def test_burstgpt_is_read_whole_and_names_its_models(saved):
    path = saved(
        "Timestamp,Model,Request tokens,Response tokens,Log Type\n5,a,9,5,API\n45,b,9,5,API", "t.csv"
    )
    assert read_trace(path).notes == ("The requests for several models are taken together: a (1), b (1)",)
    assert len(requests(read_trace(path, trace_model="b"))) == 1


def fleet_of(path, **cells):
    service = {"name": "a", "model": WHERE["model"], "trace": str(path)} | cells
    return read_forecast({"services": [service], "hardware": [{"device": "H100", "rent_per_hour": 3}]})


def test_a_fleets_service_chooses_its_model(saved):
    with pytest.raises(tc.InputError, match="set the service's trace_model"):
        fleet_of(saved(SPEND))
    assert fleet_of(saved(SPEND), trace_model="large", peak_rate=1).services[0].scenario.input_len == 102


def timed(times):
    return [{"timestamp": time, "input_len": 9, "output_len": 9} for time in times]


MINUTE = [at(seconds) for seconds in range(60)]


@pytest.mark.parametrize(
    ("strays", "message"),
    [
        (["1970-01-01T00:00:00"], "line 32, the time 1970-01-01T00:00:00 lies 20,605 days before"),
        (["2025-06-01T09:00:00"], "line 32, .* 365 days before"),
        (["2026-07-01T09:00:00"], "line 32, .* 30 days after"),
        (["1970-01-01T00:00:00"] * 20, "with 19 more"),
    ],
)
def test_a_stray_time_is_refused_by_its_row(saved, strays, message):
    path = saved(timed(MINUTE[:30] + strays + MINUTE[30:]), "log.csv")
    for read in (read_trace, fleet_of):
        with pytest.raises(tc.InputError, match=message):
            read(path)


def test_nights_weekends_and_holidays_are_idle_time():
    def office_hours(days):
        return [at(86_400 * day + 3600 * hour + 1) for day in days if day % 7 < 5 for hour in range(8)]

    assert read_trace(timed(office_hours(range(21)))).notes == ()
    [holiday] = read_trace(timed(office_hours([*range(7), *range(28, 42)]))).notes
    assert "24 days" in holiday
    [friday] = read_trace(timed([at(-64 * 3600), *MINUTE])).notes
    assert "row 1, the time 2026-05-29T17:00:00 lies 3 days before" in friday


def test_the_reference_samples(reference_data):
    folder = reference_data / "cases/traces"
    counts = {"litellm_spend_logs.json": 25, "otel_spans.json": 3, "sharegpt_shape.json": 7}
    assert {name: len(requests(read_trace(folder / name, trace_model="all"))) for name in counts} == counts
