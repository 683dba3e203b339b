import os
import subprocess
import sys

import pytest

from tensor_cast.capture.stored import SHIPPED_FOLDER, STAMP, are_shipped_current
from tensor_cast.capture.write_shipped import traces_of
from tensor_cast.graph.cache import to_json
from tensor_cast.models import built_in_models

STALE = "the shipped graphs are stale; run `make graphs`"


def test_the_shipped_graphs_are_those_of_the_built_in_models_and_of_this_tracer():
    assert are_shipped_current(), STALE
    wanted = {each.shipped_file for name in built_in_models.names() for each in traces_of(name)}
    assert wanted == set(SHIPPED_FOLDER.iterdir()) - {STAMP}, STALE


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name == "Qwen/Qwen3-30B-A3B" else pytest.mark.exhaustive)
        for name in built_in_models.names()
    ],
)
def test_the_installed_libraries_trace_what_was_shipped(name):
    for wanted in traces_of(name):
        assert to_json(wanted.traced_here()) == to_json(wanted.get()), STALE


def test_built_in_models_need_no_torch_even_with_an_empty_cache(tmp_path):
    program = """
import sys, tensor_cast as tc
from tensor_cast.capture import worker

worker.Worker.call = None
sys.modules.update(torch=None, transformers=None, diffusers=None)
for result in [
    tc.simulate("Qwen/Qwen3-8B", device="H200", speculative_tokens=2, speculative_method="eagle3"),
    tc.simulate("Qwen/Qwen2.5-VL-7B-Instruct", device="H200", images=1),
    tc.simulate("black-forest-labs/FLUX.1-dev", device="H200"),
    tc.train("Qwen/Qwen3-8B", device="H200", num_devices=8),
]:
    assert result.status == "ok"
"""
    subprocess.run(
        [sys.executable, "-c", program], check=True, env=os.environ | {"TCAST_CACHE_DIR": str(tmp_path)}
    )
    assert not list(tmp_path.iterdir())
