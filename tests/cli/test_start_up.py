"""A warm command does nothing at its start that it does not need."""

import subprocess
import sys
from pathlib import Path

import yaml

import tensor_cast as tc
from tensor_cast.device.registry import BUILT_IN
from tensor_cast.files import load_shipped
from tensor_cast.files.yaml import _Loader

SIMULATE = """
import gc, sys
from tensor_cast.cli.main import main
sys.argv = "tcast simulate Qwen/Qwen3-8B --device H100".split()
gc.collect()
before = gc.get_stats()
assert main() == 0
assert gc.get_stats() == before, "it collected garbage"
unneeded = ("workload.traces", "files.cells", "spec.training_scenario", "results.diffusion_result")
assert not {f"tensor_cast.{name}" for name in unneeded} & set(sys.modules)
"""


def test_simulate_collects_no_garbage_and_imports_no_other_question():
    tc.simulate("Qwen/Qwen3-8B", device="H100")
    done = subprocess.run([sys.executable, "-c", SIMULATE], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_shipped_files_are_read_as_pyyaml_reads_them():
    for path in [*Path(tc.__file__).parent.rglob("*.yaml"), *BUILT_IN.rglob("*.yaml")]:
        if path.name != "gguf_architectures.yaml":  # which merges keys, and is read by the full loader
            assert load_shipped(path) == yaml.load(path.read_bytes(), _Loader), path
