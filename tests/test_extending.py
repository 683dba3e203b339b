"""A copy of the package gets a field, a record key and a command, each as docs/architecture.md says."""

import ast
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COMMAND = """
from tensor_cast.commands.command import Answer, Command
from tensor_cast.spec.command_options import ScenarioRequest
from tensor_cast.spec.fields import Count, Topic, declare


class TokensRequest(ScenarioRequest):
    copies: Count = declare(1, Topic.COMMAND, "The number of requests to count.")


def run(request, caller):
    return Answer([{"tokens": request.copies * request.scenario().input_len}])


COMMAND = Command(TokensRequest, run, examples=["tcast tokens any"])
"""
EDITS = [
    (
        "spec/engine_config.py",
        "    max_input_len: ",
        '    max_queue_len: Count | None = declare(None, Topic.ENGINE, "The most requests that may wait.")\n',
    ),
    (
        "results/speed_figures.py",
        "    itl_ms: Figure",
        '    timeout_s: Figure[float] = Figure("The time after which a client gives up.", label="Timeout")\n',
    ),
    (
        "results/speed_figures.py",
        "        first_ms = later_ms = None",
        '        means["timeout_s"] = 600.0\n',
    ),
    ("api.py", '    "devices": Listing', '    "tokens": Listing(LOOK_UP, "Count tokens."),\n'),
]
QUESTIONS = """
import contextlib, io, json
import tensor_cast as tc
from tensor_cast.cli.main import main
from tensor_cast.report.column_labels import heading
from tensor_cast.server.pool import ApiJob
from tensor_cast.server.replies import reply_to
from tensor_cast.server.running import question_progress
from tensor_cast.server.schema import openapi

def printed(line):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        main(line.split())
    return out.getvalue()

question_progress.set(print)
record = tc.simulate("Qwen/Qwen3-8B", device="H100", max_queue_len=5).to_record()
print(json.dumps({
    "record": record,
    "flagged": json.loads(printed("simulate Qwen/Qwen3-8B --device H100 --max-queue-len 6 --format json"))[0],
    "swept": tc.sweep([record | {"max_queue_len": "7", "latency/timeout_s": 1}])[0],
    "help": printed("simulate --help engine") + printed("") + printed("tokens --help"),
    "heading": heading("latency/timeout_s"),
    "paths": openapi()["paths"],
    "from the shell": json.loads(printed("tokens any --copies 3 --input-len 5 --format json")),
    "from the API": json.loads(reply_to(ApiJob("tokens", b'{"model": "any", "copies": 2}', "json")).content),
}))
"""


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    root = tmp_path_factory.mktemp("package")
    package = root / "tensor_cast"
    shutil.copytree(ROOT / "tensor_cast", package, ignore=shutil.ignore_patterns("*.c"))
    shutil.copytree(ROOT / "cli", package / "cli")
    for name, before, line in EDITS:
        text = (package / name).read_text()
        assert text.count(before) == 1
        (package / name).write_text(text.replace(before, line + before))
    (package / "commands/tokens_command.py").write_text(COMMAND)
    environment = os.environ | {"PYTHONPATH": str(root)}
    return json.loads(subprocess.check_output([sys.executable, "-c", QUESTIONS], cwd=root, env=environment))


def test_a_field_is_one_declaration(extended):
    assert [extended[each]["max_queue_len"] for each in ("record", "flagged", "swept")] == [5, 6, 7]
    assert "The most requests that may wait." in extended["help"]
    assert "max_queue_len" in str(extended["paths"]["/v1/plan"])


def test_a_record_key_is_in_one_file(extended):
    assert extended["record"]["latency/timeout_s"] == extended["swept"]["latency/timeout_s"] == 600
    assert "input/latency/timeout_s" not in extended["swept"]
    assert extended["heading"] == "Timeout\ns"


def test_a_command_is_its_module_and_a_line_of_the_registry(extended):
    assert (extended["from the shell"], extended["from the API"]) == ([{"tokens": 15}], [{"tokens": 2048}])
    assert "Count tokens." in extended["help"]
    assert "--copies N" in extended["help"]
    assert "copies" in str(extended["paths"]["/v1/tokens"])


def test_no_two_modules_or_public_classes_share_a_name():
    files = [path for folder in ("tensor_cast", "cli") for path in (ROOT / folder).rglob("*.py")]
    modules = Counter(path.stem for path in files if path.stem != "__init__")
    classes = Counter(
        node.name
        for path in files
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for names in (modules, classes) for name, count in names.items() if count > 1] == []
