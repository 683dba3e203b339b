"""An engine is one folder. A copy of the package gets the folder `toy`, and no other change."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import tensor_cast as tc
from tensor_cast.engines.server_table import flags_for_field, server_tables
from tensor_cast.spec.scenario import FIELDS

MODEL = "Qwen/Qwen3-8B"
QUESTIONS = f"""
import json
import tensor_cast as tc
from tensor_cast.engines.server_table import flags_for_field
from tensor_cast.integrations.printing.launch_script import changed_command
from tensor_cast.spec.field_names import aliased_field

def printed(scenario):
    return changed_command(scenario.command, scenario).commands[0].text(width=999)

fresh = tc.Scenario(model="{MODEL}", device="H100", engine="toy_engine", num_devices=2, tp=2, kv_dtype="fp8")
line = "docker run toys/server:v1.5 toy-server start --weights-at {MODEL} -s 2 --slots 5 --colour red"
read = tc.Scenario.from_command(line, device="H100")
log = "Toy settings: {{'weights_at': '{MODEL}', 'shards': 4}}\\nRoom for 900 tokens"
print(json.dumps({{
    "simulated": tc.simulate(fresh).to_record(),
    "printed": printed(fresh),
    "manifest": tc.export(fresh, to="kubernetes"),
    "read": read.to_record(),
    "changed": printed(read.replace(max_num_seqs=9)),
    "logged": tc.Scenario.from_command(log).to_record(),
    "flags": flags_for_field("tp"),
    "alias": aliased_field("--shards"),
}}))
"""


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    root = tmp_path_factory.mktemp("package")
    shutil.copytree(Path(tc.__file__).parent, root / "tensor_cast", ignore=shutil.ignore_patterns("*.c"))
    shutil.copytree(Path(__file__).with_name("toy"), root / "tensor_cast" / "engines" / "toy")
    environment = os.environ | {"PYTHONPATH": str(root)}
    return json.loads(subprocess.check_output([sys.executable, "-c", QUESTIONS], cwd=root, env=environment))


def test_a_new_engine_is_simulated_with_its_own_defaults(toy):
    keys = ("status", "engine/name", "engine/max_num_seqs", "engine/memory_fraction")
    assert [toy["simulated"][key] for key in keys] == ["ok", "toy", 7, 0.5]


def test_a_new_engines_command_and_log_are_read(toy):
    keys = ("engine", "engine_version", "model", "tp", "max_num_seqs", "unmodelled")
    assert [toy["read"][key] for key in keys] == ["toy", "1.5", MODEL, 2, 5, "--colour"]
    assert [toy["logged"][key] for key in ("engine", "model", "tp")] == ["toy", MODEL, 4]


def test_a_new_engines_command_is_printed(toy):
    start = f"toy-server start --weights-at {MODEL}"
    assert toy["printed"] == f"{start} --port 8000 --shards 2 --slots 7 --cache fp8_small"
    assert toy["changed"] == f"{start} -s 2 --slots 9 --colour red"
    [container] = next(yaml.safe_load_all(toy["manifest"]))["spec"]["template"]["spec"]["containers"]
    assert (container["image"], container["command"]) == ("toys/server:v2.0.0", ["toy-server", "start"])


def test_a_new_engines_flags_are_listed_and_taken_as_aliases(toy):
    assert (toy["flags"]["toy"], toy["alias"]) == ("--shards", "tp")


@pytest.mark.parametrize(
    ("field", "flags"),
    [
        ("tp", {"vllm": "--tensor-parallel-size", "sglang": "--tp-size", "trtllm": "--tp_size"}),
        (
            "kv_dtype",
            {
                "vllm": "--kv-cache-dtype",
                "sglang": "--kv-cache-dtype",
                "trtllm": "kv_cache_config.dtype",
                "llamacpp": "--cache-type-k",
            },
        ),
        ("sequence_parallel", {"sglang": "--enable-layernorm-sp"}),
        ("concurrency", {}),
    ],
)
def test_each_engines_flag_for_a_field(field, flags):
    assert flags_for_field(field) == flags


def test_the_tables_name_fields_that_exist():
    named = {field for table in server_tables().values() for field in table.fields.values()}
    assert named <= set(FIELDS)
