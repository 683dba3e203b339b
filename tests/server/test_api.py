import base64
import io
import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import psutil
import pytest
import yaml

import tensor_cast as tc
from tensor_cast.cli.arguments import CommandArguments
from tensor_cast.fleets.fleet_plan import template
from tensor_cast.report.record_formats import to_json

FIELDS = {"model": "Qwen/Qwen3-8B", "device": "H100"}
LINES = {"accept": "application/x-ndjson"}
ENDLESS = FIELDS | {"vary": {"request_rate": [5 + n / 1000 for n in range(9000)]}}


@pytest.fixture(scope="module")
def client(serving):
    with serving("serve", "--jobs", "2") as client:
        yield client


def as_json(records):
    return json.loads("".join(to_json(records)))


def children(pid):
    return [each.pid for each in psutil.Process(pid).children()]


def test_sixteen_clients_get_the_librarys_records(client):
    bodies = [FIELDS | {"concurrency": 1 + n, "input_len": 100 * (1 + n)} for n in range(16)]
    with ThreadPoolExecutor(16) as threads:
        replies = list(threads.map(lambda body: client.post("/v1/simulate", json=body).json(), bodies))
    assert replies == [as_json([tc.simulate(**body).to_record()]) for body in bodies]


@pytest.mark.parametrize(
    ("question", "more", "fields"),
    [
        ("simulate", {"tp": 3, "num_devices": 4}, ["tp"]),
        ("simulate", {"tp": 1, "ep": 2, "num_devices": 2}, ["ep"]),
        ("simulate", {"pp": 100, "num_devices": 100}, ["pp"]),
        ("simulate", {"set": {"memory/nope": 1}}, ["set"]),
        ("simulate", {"device": "d.yaml", "files": {"d.yaml": "memory: 1"}}, ["device"]),
        ("plan", {"tp": 3, "num_devices": 4}, ["tp"]),
        ("simulate", {"num_devices": 10**6}, ["num_devices"]),
        ("simulate", {"engine_profile": "e.yaml", "files": {"e.yaml": "a: 1"}}, ["engine_profile"]),
        ("simulate", {"device": [None]}, ["device"]),
        ("train", {"device": [None]}, ["device"]),
        ("plan", {"device": ["H100", None]}, ["device"]),
        ("simulate?fromat=csv&tp=2", {}, ["fromat", "tp"]),
        ("replay", {"trace": "t.csv"}, ["trace"]),
        ("replay", {"trace": "t.csv", "files": {"t.csv": "a,b\n1,2"}}, ["trace"]),
        ("validate", {"tables": ["a.csv", "b.csv"]}, ["tables", "tables"]),
        ("validate", {"tables": "t.csv", "files": {"t.csv": "a,b\n1,2"}}, ["tables"]),
        ("sweep", {"rows": "t.json", "files": {"t.json": "{"}}, ["rows"]),
    ],
)
def test_each_error_names_its_field(client, question, more, fields):
    reply = client.post(f"/v1/{question}", json=FIELDS | more)
    assert (reply.status_code, [each["field"] for each in reply.json()["errors"]]) == (422, fields)


def test_each_question_is_the_librarys(client):
    def ask(question, **more):
        return client.post(f"/v1/{question}", json=FIELDS | more).json()

    limits = {"max_tpot_ms": 9, "output_len": 32}
    assert ask("plan", disaggregate=False, **limits) == as_json(
        tc.plan(**FIELDS, disaggregate=False, **limits)
    )
    assert ask("capacity", **limits) == as_json([tc.capacity(**FIELDS, **limits)])
    table = {"rows": [{"input_len": 9}], "vary": {"concurrency": [1, 2]}}
    assert ask("sweep", **table) == as_json(tc.sweep(**FIELDS, **table))
    assert ask("train", method="lora") == as_json([tc.train(**FIELDS, method="lora").to_record()])
    assert ask("sweep", task="train", seq_len=64)[0]["training/step_s"] > 0
    batches = [
        {"query_lens": [512, 1], "context_lens": [0, 900]},
        {"query_lens": [1] * 99, "context_lens": [9000] * 99},
    ]
    served = tc.deploy(**FIELDS)  # which holds some 440,000 tokens
    assert ask("steps", batches=batches) == [
        {"step/time_ms": served.step_ms(**batch), "step/fits": fits}
        for batch, fits in zip(batches, [True, False], strict=True)
    ]
    assert "H100" in {row["name"] for row in client.get("/v1/devices").json()}
    assert FIELDS["model"] in {row["model"] for row in client.get("/v1/models").json()}
    nothing = client.post("/v1/plan", json=FIELDS | {"max_tpot_ms": 0.1})
    assert (nothing.json(), nothing.headers["tcast-message"][:17]) == ([], "No plan qualifies")


def test_traces_exports_and_measurements_are_the_librarys_too(client, tmp_path, monkeypatch):
    def ask(route, **body):
        return client.post(f"/v1/{route}", json=body | {"files": files})

    files = {
        "t.csv": "arrival_s,input_len,output_len\n0,50,5\n1,70,5",
        "runs.csv": "model,device,concurrency,ttft_ms,tpot_ms,kv_tokens\n"
        + "".join(f"Qwen/Qwen3-8B,H100,{n},{40 + 9 * n},{7 + n / 9},400000\n" for n in (1, 4)),
    }
    monkeypatch.chdir(tmp_path)
    for name, text in files.items():
        Path(name).write_text(text)
    replayed = tc.replay(**FIELDS, trace="t.csv")
    assert ask("replay", **FIELDS, trace="t.csv").json() == as_json([replayed.to_record()])
    assert ask("step", **FIELDS, batch_size=4).json() == as_json(
        [tc.step(**FIELDS, batch_size=4).to_record()]
    )
    summary = tc.describe_trace("t.csv")
    assert ask("workload", trace="t.csv").json() == as_json([summary.to_record()])
    assert yaml.safe_load(ask("workload?format=yaml", trace="t.csv").text) == summary.to_workload()
    assert ask("export", **FIELDS, to="kubernetes").text == tc.export(**FIELDS, to="kubernetes")
    assert ask("export", **FIELDS, to="llm-d").json() == tc.export(**FIELDS, to="llm-d")
    assert ask("validate", tables=["runs.csv"]).json() == as_json(tc.validate("runs.csv"))
    assert ask("calibrate", tables="runs.csv").text == tc.calibrate("runs.csv").profile
    for route in ("validate", "calibrate"):
        assert "not among the uploaded" in ask(route, tables=str(tmp_path / "runs.csv")).text


def test_it_advises_and_does_not_probe(client):
    asked = FIELDS | {"num_requests": 20, "output_len": 9, "max_tpot_ms": 10}
    assert client.post("/v1/advise", json=asked).json()[0]["advice/kind"] == "current"
    assert client.post("/v1/probe", json={}).status_code in (404, 405)
    assert "/v1/probe" not in client.get("/openapi.json").json()["paths"]


def test_all_errors_are_listed_and_no_file_is_written_for_a_caller(client, tmp_path):
    errors = client.post("/v1/simulate", json=FIELDS | {"tp": 0, "weights": "q"}).json()["errors"]
    assert [each["field"] for each in errors] == ["tp", "weights"]
    reply = client.post("/v1/simulate", json=FIELDS | {"chrome_trace": str(tmp_path / "t.json")})
    assert (reply.status_code, reply.json()["error"]["field"]) == (422, "chrome_trace")
    assert not any(tmp_path.iterdir())


def test_the_schema_has_what_the_flags_have(client):
    paths = client.get("/openapi.json").json()["paths"]
    properties = paths["/v1/plan"]["post"]["requestBody"]["content"]["application/json"]["schema"][
        "properties"
    ]
    flags = {each.dest for each in CommandArguments("plan").parser().arguments}
    of_a_terminal = {"help", "format", "output", "log_level", "jobs", "scheduler", "trust_remote_code"}
    assert flags - properties.keys() == of_a_terminal
    assert properties["max_ttft_ms"]["description"] == "The limit on the time to the first token (TTFT)."


@pytest.mark.parametrize(
    ("question", "change", "field"),
    [
        ("simulate", {"tp": "two"}, "tp"),
        ("simulate", {"device": "H1000"}, "device"),
        ("simulate", {"model": "no/such"}, "model"),
        ("simulate", {"model": None}, "model"),
        ("simulate", {"concurency": 2}, "concurency"),
        ("simulate", {"weights": [["fp8"]]}, "weights"),
        ("simulate", {"trust_remote_code": True}, "trust_remote_code"),
        ("simulate", {"from_command": "ls"}, "from_command"),
        ("simulate", {"files": {"../a.json": "{}"}}, "files"),
        ("simulate", {"files": {"modeling.py": ""}}, "files"),
        ("plan", {"max_tpot_ms": "fast"}, "max_tpot_ms"),
        ("sweep", {"vary": {"input_len": list(range(1, 10_002))}}, "vary"),
        ("sweep", {"checkpoint": "journal"}, "checkpoint"),
        ("sweep", {"rows": []}, "rows"),
        ("steps", {}, "batches"),
        ("steps", {"batches": [{"query_lens": [1, 1, 1], "context_lens": [5, 5]}]}, "batches"),
    ],
)
def test_bad_input_names_its_field(client, question, change, field):
    reply = client.post(f"/v1/{question}", json=FIELDS | change)
    assert (reply.status_code, reply.json()["error"]["field"]) == (422, field)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"set": ' + "[" * 600 + "]" * 600 + "}", "nested more than 32 deep"),
        ("[" * 100_000, "nested more than 32 deep"),
        ('{"model": "a\\ud800"}', "surrogate"),
        ('{"set": {"\\uDC00": 1}}', "surrogate"),
        (b'{"model": "\xed\xa0\x80"}', "UTF-8"),
        ('{"model": "Qwen/Qwen3-8B", "tp": 1, "tp": 2}', "'tp' is given twice"),
        ("[]", "JSON object"),
    ],
    ids=range(7),
)
def test_a_body_that_is_not_sound_json_is_refused(client, content, message):
    reply = client.post("/v1/simulate", content=content)
    assert reply.status_code == 400
    assert message in reply.json()["error"]["message"]


def test_a_whole_surrogate_pair_is_a_character(client):
    content = json.dumps(FIELDS | {"price_per_hour": 1, "currency": "\U0001f4b0"})
    assert client.post("/v1/simulate", content=content).json()[0]["currency"] == "\U0001f4b0"


def test_a_profilers_trace_is_uploaded(client):
    files = {"t.json": '[{"ph": "X", "cat": "kernel", "name": "gemm", "ts": 0, "dur": 9000}]'}
    asked = {"model": "Qwen/Qwen3-8B", "device": "H100", "query_len": 9, "trace": "t.json", "files": files}
    slowest = client.post("/v1/profile", json=asked).json()[0]
    assert (slowest["kind"], slowest["measured_ms"]) == ("linear", 9)


def test_files_are_uploaded_and_the_servers_own_are_out_of_reach(client, write_model, tmp_path):
    contents = {
        "model": ("config.json", Path(write_model(), "config.json").read_text()),
        "device": ("mine.yaml", "schema_version: 1\nextends: H100"),
        "workload": ("load.yaml", "schema_version: 1\ninput_len: 50\noutput_len: 5"),
        "engine_profile": ("engine.yaml", "schema_version: 2"),
        "trace": ("trace.csv", "arrival_s,input_len,output_len\n0,50,5\n1,50,5"),
        "from_command": ("serve.sh", "vllm serve Qwen/Qwen3-8B"),
    }
    for field, (name, text) in contents.items():
        (tmp_path / name).write_text(text)
        body = FIELDS | {"model": None} if field == "from_command" else FIELDS
        path = "/v1/sweep" if field != "trace" else "/v1/plan"
        body = body | ({"disaggregate": False, "max_e2e_s": 9} if field == "trace" else {})
        assert client.post(path, json=body | {field: name, "files": {name: text}}).json()[0]["status"] == "ok"
        there, absent = (
            client.post(path, json=body | {field: f"{folder}/{name}"})
            for folder in (tmp_path, tmp_path / "no")
        )
        assert there.status_code == 422 or there.json()[0]["status"] == "error"
        assert there.text == absent.text.replace("/no/", "/") or field == "from_command"
    heir = {
        "device": "heir.yaml",
        "files": {"heir.yaml": f"schema_version: 1\nextends: {tmp_path}/mine.yaml"},
    }
    assert "not among the uploaded" in client.post("/v1/simulate", json=FIELDS | heir).text


def test_a_workbook_goes_up_and_comes_down(client):
    files = {"fleet.xlsx": base64.b64encode(template()).decode()}
    [forecast] = client.post("/v1/forecast", json={"source": "fleet.xlsx", "files": files}).json()
    assert [each["name"] for each in forecast["services"]] == ["Support chat", "Search answers", "Summaries"]
    book = openpyxl.load_workbook(io.BytesIO(client.post("/v1/simulate?format=xlsx", json=FIELDS).content))
    assert "Results" in book.sheetnames


def test_long_work_shows_progress_blocks_nobody_and_ends_when_its_client_leaves(client):
    with client.stream("POST", "/v1/sweep", json=ENDLESS, headers=LINES) as reply:
        lines = reply.iter_lines()
        assert (
            next(each["progress"] for each in map(json.loads, lines) if "total" in each["progress"])["total"]
            == 9000
        )
        assert client.post("/v1/simulate", json=FIELDS).status_code == 200
        workers = set(children(client.process.pid))
    while workers <= set(children(client.process.pid)):
        time.sleep(0.05)
    assert client.post("/v1/simulate", json=FIELDS).status_code == 200


def test_a_first_trace_blocks_nobody_and_a_lost_tracer_is_the_servers_fault(serving, write_model):
    config = Path(write_model(intermediate_size=777), "config.json").read_text()
    body = FIELDS | {"model": "config.json", "files": {"config.json": config}}
    tc.simulate(**FIELDS)
    with serving("serve") as client, client.stream("POST", "/v1/simulate", json=body, headers=LINES) as reply:
        lines = reply.iter_lines()
        assert json.loads(next(lines))["progress"] == {"stage": "Tracing config.json"}
        while not (tracers := [each for worker in children(client.process.pid) for each in children(worker)]):
            time.sleep(0.01)
        os.kill(tracers[0], signal.SIGSTOP)
        assert client.post("/v1/simulate", json=FIELDS).status_code == 200
        os.kill(tracers[0], signal.SIGKILL)
        assert json.loads(next(lines))["status"] == 500


def test_other_sites_and_large_bodies_are_refused(client):
    assert client.base_url.host == "127.0.0.1"
    own = {"origin": str(client.base_url).rstrip("/")}
    statuses = [
        client.get("/", headers=each).status_code
        for each in (own, {"origin": "http://a.example"}, {"host": "a.example"})
    ]
    assert statuses == [200, 403, 403]
    assert client.post("/v1/simulate", content=" " * (2**25 + 1)).status_code == 413
    assert "--allow-hub" in client.post("/v1/simulate", json={"model": "a/b"}).text


def test_a_token_is_needed_beyond_loopback_and_work_has_a_limit(serving, tcast, monkeypatch):
    monkeypatch.delenv("TCAST_TOKEN", raising=False)
    assert "TCAST_TOKEN" in tcast("serve", "--host", "0.0.0.0", status=2).err
    with serving("serve", "--timeout-s", "0.5", TCAST_TOKEN=(token := "0123456789abcdef")) as client:
        assert [
            client.get("/", headers={"authorization": f"Bearer {each}"}).status_code for each in (token, "x")
        ] == [200, 401]
        assert client.get(f"/?token={token}", follow_redirects=True).status_code == 200
        assert "limit of 0.5 s" in client.post("/v1/sweep", json=ENDLESS).json()["error"]["message"]
