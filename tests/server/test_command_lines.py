"""Each command line that the API prints is run, and gives the records that the API gives."""

import io
import json
import subprocess

import openpyxl
import pytest

from tensor_cast.server.command_lines import command_lines

FIELDS = {"model": "Qwen/Qwen3-8B", "device": "H100", "output_len": 16}
TRAINING = {"model": "Qwen/Qwen3-8B", "device": "H100", "method": "lora", "seq_len": 256}
NGRAM = FIELDS | {"speculative_method": "ngram"}
EAGER = "vllm serve Qwen/Qwen3-8B -tp 2 --enforce-eager"
CHIP = {"my chip.yaml": "schema_version: 1\nextends: 'H200'"}
SERVICE = {"name": "It's chat", "model": "Qwen/Qwen3-8B", "input_len": 90, "output_len": 9, "peak_rate": 1}
FLEET = {"services": [SERVICE], "hardware": [{"device": "H100", "rent_per_hour": 4, "devices_per_host": 1}]}
REQUESTS = {
    "uploads and prices": (
        "simulate",
        FIELDS | {"device": ["H100", *CHIP], "files": CHIP, "price_per_hour": {"H100": 2, "my chip.yaml": 3}},
    ),
    "a list in one word": ("simulate", NGRAM | {"acceptance_rates": [0.8, 0.5]}),
    "switches": (
        "simulate",
        FIELDS | {"enable_multistream": 0, "enforce_eager": "yes", "enable_eplb": "False"},
    ),
    "text like a switch": ("simulate", FIELDS | {"price_per_hour": 2, "currency": "true"}),
    "text like a flag": ("simulate", FIELDS | {"unmodelled": "--swap-space"}),
    "overrides": ("simulate", FIELDS | {"set": {"memory": {"bandwidth_gb_s": 4e3}, "description": "no: 1"}}),
    "a launch line": ("simulate", {"from_command": EAGER, "device": "H100"}),
    "a launch line's switch": ("simulate", {"from_command": EAGER, "device": "H100", "enforce_eager": False}),
    "plan": (
        "plan",
        FIELDS | {"weights": ["bf16", "fp8"], "disaggregate": "no", "concurrency": 2, "max_tpot_ms": 9},
    ),
    "a trace's columns": (
        "plan",
        {"model": "Qwen/Qwen3-8B", "device": "H100", "num_devices": 1, "max_e2e_s": 9, "trace": "t.csv"}
        | {"files": {"t.csv": "arrival_s,A,output_len,tp\n0,50,5,1\n1,50,5,1"}}
        | {"columns": {"A": "input_len", "tp": None}},
    ),
    "train": ("train", TRAINING | {"task": "train", "overlap": "off", "sequence_parallel": False}),
    "a sweep of one": ("sweep", {"from_command": EAGER, "device": "H100"}),
    "a grid": ("sweep", NGRAM | {"vary": {"acceptance_rates": ["0.8,0.5", 0.7], "tp": [None, 1]}}),
    "long rows": ("sweep", FIELDS | {"rows": [{"Note": "é" * 9000}], "files": {"sweep.json": "[]"}}),
    "a sweep that trains": ("sweep", TRAINING | {"task": "train", "overlap": False}),
    "fleet": ("fleet", {"source": FLEET}),
}


@pytest.fixture(scope="module")
def client(serving):
    with serving("serve", "--jobs", "1") as client:
        yield client


def words_of(lines, folder):
    """A shell runs the lines in the folder, and hands back the words that it would give tcast."""
    script = f"tcast() {{ printf '%s\\0' \"$@\"; }}\n{lines}"
    shell = subprocess.run(["sh", "-ec", script], cwd=folder, capture_output=True, check=True, text=True)
    return shell.stdout.split("\0")[:-1]


def cells(workbook, sheet):
    return list(openpyxl.load_workbook(workbook)[sheet].values)


@pytest.mark.parametrize(("question", "body"), REQUESTS.values(), ids=REQUESTS)
def test_the_printed_command_gives_the_same_records(client, tcast, tmp_path, monkeypatch, question, body):
    monkeypatch.chdir(tmp_path)
    records = client.post(f"/v1/{question}", json=body).json()
    assert {record["status"] for record in records} == {"ok"}
    words = words_of(command_lines(question, body), tmp_path)
    if question == "fleet":
        tcast(*words)
        served = io.BytesIO(client.post("/v1/fleet?format=xlsx", json=body).content)
        assert cells("plan.xlsx", "Checks") == cells(served, "Checks")
    else:
        assert json.loads(tcast(*words, "--format", "json").out) == records


def test_a_plan_that_is_planned_again_is_not_overwritten():
    lines = command_lines("fleet", {"source": "plan.xlsx", "files": {"plan.xlsx": "UEsD"}})
    assert lines == "# with your plan.xlsx\ntcast fleet plan.xlsx --output plan2.xlsx"


@pytest.mark.parametrize(
    ("question", "body"),
    [
        ("steps", FIELDS | {"batches": []}),
        ("simulate", FIELDS | {"currency": "a\0"}),
        ("sweep", FIELDS | {"vary": {"currency": ["a,b"]}}),
    ],
)
def test_what_no_flag_can_say_gets_no_command(question, body):
    [line] = command_lines(question, body).splitlines()
    assert line.startswith("# No command line gives this answer")
