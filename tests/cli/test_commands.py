import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

import tensor_cast as tc
from tensor_cast.cli.arguments import CommandArguments
from tensor_cast.cli.parser import LISTED
from tensor_cast.report.terminal import table

MODEL = "Qwen/Qwen3-8B"
SIMULATE = ["simulate", MODEL, "--device", "H100"]


@pytest.mark.parametrize("command", LISTED)
def test_every_command_has_short_help_with_examples_that_parse(command, tcast, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    short, whole = tcast(command, "--help").out, tcast(command, "--help", "all").out
    assert len(short.splitlines()) < 70
    assert {"--format", "--output", "--log-level"} <= set(short.split())
    assert max(map(len, (short + whole).splitlines())) <= 80
    arguments = CommandArguments(command)
    assert {each.spec.flag for each in arguments.by_name.values() if not each.is_positional} <= set(
        whole.replace(",", " ").split()
    )
    examples = re.findall(rf"^  tcast {command}\b(.*)", whole.replace("\\\n", ""), re.MULTILINE)
    assert examples
    for example in examples:
        arguments.parser().parse_args(shlex.split(example))


def test_help_is_found_by_topic_or_by_a_word_of_a_flag(tcast):
    lora, draft = tcast("simulate", "--help", "lora").out, tcast("simulate", "--help=draft").out
    assert "--max-loras" in lora
    assert "--concurrency" not in lora
    assert "--draft-model" in draft
    assert "--kv-disk-gib" in tcast("simulate", "--help", "kv", "offload").out
    assert "no topic or flag" in tcast("simulate", "--help", "zebra", status=2).err


@pytest.mark.parametrize("command", LISTED)
def test_every_line_of_help_is_a_sentence(command):
    for argument in CommandArguments(command).by_name.values():
        assert re.fullmatch(r"[A-Z].{8,}[.]", argument.spec.description), argument.spec.name


def test_all_that_is_wrong_is_reported_at_once(tcast):
    error = tcast(
        "plan", MODEL, "--device", "H1000", "--tp", 0, "--max-tpot-ms", "x", "--jobs", 0, status=2
    ).err
    assert all(word in error for word in ("'H1000'", "--tp must", "--max-tpot-ms must", "--jobs must"))
    with pytest.raises(tc.InputError) as raised:
        tc.plan(MODEL, device="H1000", tp=0, max_tpot_ms="x")
    assert {each.field for each in raised.value.errors} == {"device", "tp", "max_tpot_ms"}


def test_capacity_is_the_librarys(tcast):
    words = ["capacity", MODEL, "--device", "H100", "--num-requests", 100, "--max-tpot-ms"]
    record = tc.capacity(MODEL, device="H100", num_requests=100, max_tpot_ms=9)
    assert json.loads(tcast(*words, 9, "--format", "json").out) == [record]
    assert f"sustains up to {record['request_rate']:g} requests/s" in tcast(*words, 9).out
    assert "No rate keeps the limits" in tcast(*words, 0.1, status=1).out


def test_the_first_help_lists_every_command_and_the_version_is_the_projects(tcast):
    lines = tcast().out.splitlines()
    assert max(map(len, lines)) <= 80
    assert set(LISTED) <= {line.split()[0] for line in lines if line}
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert tcast("--version").out == f"tcast {project['version']}\n"


def test_bash_completes_commands_flags_names_and_files(tcast, tmp_path):
    expected = {
        "sim": "simulate",
        "plan x --max-tp": "--max-tpot-ms",
        "simulate Qwen/Qwen3-8": MODEL,
        "simulate x --device H100 MI30": "MI300X",
        "simulate x --device my": "my.yaml",
        "sweep --weights nv": "nvfp4",
    }
    (tmp_path / "my.yaml").touch()
    script = tcast("--completion", "bash").out + "".join(
        f'COMP_WORDS=(tcast {line}); COMP_CWORD={len(line.split())}; _shtab_tcast; echo "${{COMPREPLY[*]}}"\n'
        for line in expected
    )
    done = subprocess.run(["bash"], input=script, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.splitlines() == list(expected.values())
    assert tcast("--completion", "zsh").out.startswith("#compdef tcast")


def test_only_a_terminal_gets_bold_text_and_no_color_stops_it(tcast, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b" not in tcast(*SIMULATE).out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[1m" in tcast(*SIMULATE).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in tcast(*SIMULATE).out


def test_a_table_too_wide_for_the_screen_goes_on_below(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    a, b = "a" * 20, "b" * 20
    lines = table([{"n": 7, a: 1, b: 2}]).splitlines()
    assert [line.split() for line in lines[::2]] == [["n", a], ["7", "1"], ["n", b], ["7", "2"]]
    assert table([{"by": "x", "of": "y", a: 1, b: 2}]).splitlines()[-1].split() == ["x", "y", "2"]


def test_the_command_and_the_library_agree(tcast):
    record = tc.simulate(MODEL, device="H100", concurrency=8, enable_multistream=False).to_record()
    arguments = [*SIMULATE, "--concurrency", 8, "--no-enable-multistream", "--format"]
    assert json.loads(tcast(*arguments, "json").out) == [record]
    (row,) = csv.DictReader(io.StringIO(tcast(*arguments, "csv").out))
    assert list(row) == list(record)
    assert float(row["latency/tpot_ms"]) == record["latency/tpot_ms"]


@pytest.mark.parametrize(
    "arguments",
    [
        SIMULATE,
        [*SIMULATE, "A100", "H200", "--num-devices", 2, "--price-per-hour", 2, 1, 3],
        [*SIMULATE, "--prefill-devices", 1, "--decode-devices", 2, "--concurrency", 16],
        [*SIMULATE, "--speculative-tokens", 2, "--draft-model", MODEL],
        [*SIMULATE, "--output-len", 1, "--engine", "eager"],
    ],
)
def test_reports_fit_80_columns(tcast, arguments):
    lines = tcast(*arguments).out.splitlines()
    assert {"As load rises", "Where time goes", "Where memory goes"} <= set(lines)
    assert max(map(len, lines)) <= 80


def test_devices_are_compared_once_each_in_order(tcast):
    records = json.loads(tcast(*SIMULATE, "a100", "h100", "A100", "--format", "json").out)
    assert [record["device"] for record in records] == ["H100", "A100"]


def test_what_does_not_fit_exits_1_and_says_what_would(tcast):
    text = " ".join(tcast(*SIMULATE, "--reserved-memory-gb", 65, status=1).out.split())
    assert "does not fit" in text
    assert "It would fit with" in text


def test_operators_have_the_flops_of_their_shapes(tcast):
    ops = json.loads(tcast(*SIMULATE, "--ops", "--format", "json").out)
    (head,) = (op for op in ops if op["op/phase"] == "decode" and op["op/name"] == "lm_head")
    assert (head["op/flops"], head["op/bound"]) == (2 * 4096 * 151_936, "memory")
    assert "lm_head" in tcast(*SIMULATE, "--ops").out


def test_a_chrome_trace_has_a_track_per_stream_and_a_memory_counter(tcast, tmp_path):
    tcast(
        *SIMULATE, "--num-devices", 2, "--tp", 2, "--micro-batches", 2, "--chrome-trace", tmp_path / "t.json"
    )
    events = json.loads((tmp_path / "t.json").read_text())["traceEvents"]
    tracks = {event["tid"]: event["args"]["name"] for event in events if event["name"] == "thread_name"}
    assert sorted(tracks.values()) == ["communication", "communication", "compute", "compute"]
    assert any(event["ph"] == "C" and event["args"]["activation_bytes"] for event in events)
    for track in tracks:
        spans = sorted((e["ts"], e["dur"]) for e in events if e["ph"] == "X" and e["tid"] == track)
        assert all(start + duration <= following for (start, duration), (following, _) in pairwise(spans))


BAD = [
    ([*SIMULATE, " "], "--device must be text that is not blank"),
    ([*SIMULATE, "H1000"], "did you mean H100"),
    (["simulate", MODEL, "--device", "A100", "--num-devices", "4096"], "4096 devices were asked for"),
    ([*SIMULATE, "--num-devices", "0"], "--num-devices must be a positive integer"),
    ([*SIMULATE, "--reserved-memory-gb", "inf"], "--reserved-memory-gb must be a finite number"),
    ([*SIMULATE, "--reserved-memory-gb", "80"], "must be below"),
    ([*SIMULATE, "--prefix-cache-hit-rate", "1"], "below 1"),
    ([*SIMULATE, "--set", "memory/bandwith_gb_s=1"], "bandwidth_gb_s"),
    ([*SIMULATE, "--set", "memory"], "--set takes a name, = and a value"),
    ([*SIMULATE, "--price-per-hour", "1", "2"], "one for each device"),
    ([*SIMULATE, "--concurency", "2"], "did you mean --concurrency"),
    ([*SIMULATE, "--log-level", "loud"], "--log-level must be one of"),
    ([*SIMULATE, "--output", "no/such/folder/out.csv"], "does not exist"),
    ([*SIMULATE, "--output", "out.pdf"], "should end in one of"),
    (["simulate", "a" * 257], "256"),
    (["simulate", "org/a b\x1b[2J"], "letters"),
    (["plan", MODEL, "--max-tpot-ms", "nan"], "finite number above 0"),
    (["sweep"], "nothing to sweep"),
    (["sweep", "none.csv"], "cannot read none.csv"),
    (["simulat"], "did you mean simulate"),
]


@pytest.mark.parametrize(("arguments", "message"), BAD, ids=[message for _, message in BAD])
def test_bad_input_exits_2_with_one_line(tcast, arguments, message):
    streams = tcast(*arguments, status=2)
    assert streams.out == ""
    assert message in streams.err
    assert streams.err.removesuffix("\n").isprintable()


def test_bad_input_is_refused_before_torch_is_imported(tmp_path):
    script = (
        "import sys; from tensor_cast.cli.main import main\n"
        f"print({{main(arguments) for arguments, _ in {BAD!r}}}, 'torch' in sys.modules)"
    )
    cold = os.environ | {"TCAST_CACHE_DIR": str(tmp_path)}
    assert (
        subprocess.run([sys.executable, "-c", script], env=cold, capture_output=True).stdout == b"{2} False\n"
    )


def test_a_plan_prints_its_launch_command_or_exits_1(tcast):
    assert f"vllm serve {MODEL}" in tcast("plan", MODEL, "--device", "H100", "--max-tpot-ms", 20).out
    streams = tcast("plan", MODEL, "--device", "H100", "--max-tpot-ms", 1, "--format", "json", status=1)
    assert json.loads(streams.out) == []
    assert "TPOT binds" in streams.err


def test_processes_give_the_serial_answer(tcast):
    arguments = ["sweep", "--model", MODEL, "--vary", "concurrency=1,8,0", "--vary", "device=A100,H100"]
    assert tcast(*arguments, "--format", "csv", "--jobs", 2).out == tcast(*arguments, "--format", "csv").out


def test_a_plan_on_a_dask_scheduler_gives_the_serial_answer(tcast):
    distributed = pytest.importorskip("distributed")
    arguments = [
        "plan",
        MODEL,
        "--device",
        "H100",
        "--num-devices",
        2,
        "--max-tpot-ms",
        20,
        "--format",
        "json",
    ]
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        assert tcast(*arguments, "--scheduler", cluster.scheduler_address).out == tcast(*arguments).out
