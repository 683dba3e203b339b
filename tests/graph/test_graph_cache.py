import json
import os
import subprocess
import sys

import pytest

from tensor_cast.capture import load_model
from tensor_cast.graph.cache import load_trace, store_trace, stored_files


@pytest.fixture
def stored(write_model, tmp_path, monkeypatch):
    trace = load_model(write_model()).trace
    monkeypatch.setenv("TCAST_CACHE_DIR", str(tmp_path / "cache"))
    store_trace("key", trace)
    return trace, tmp_path / "cache" / "key.json"


def test_a_trace_comes_back_as_it_was_stored_and_is_plain_json(stored):
    trace, file = stored
    again = load_trace("key")
    assert (again.graph.blocks, again.graph.calls) == (trace.graph.blocks, trace.graph.calls)
    assert json.loads(file.read_text().partition("\n")[2])["total_parameters"] == trace.total_parameters


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: data.replace(b"512", b"513"), lambda _: b""]
)
def test_a_damaged_file_is_not_trusted(stored, damage):
    _, file = stored
    file.write_bytes(damage(file.read_bytes()))
    assert load_trace("key") is None


def test_another_models_file_is_not_trusted(stored):
    _, file = stored
    file.rename(file.with_name("other.json"))
    assert load_trace("other") is None


def test_a_cache_that_cannot_be_written_is_bypassed(write_model, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TCAST_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert load_model(write_model(num_hidden_layers=3)).trace.graph.layer_count == 3


def test_an_edited_config_is_traced_again(write_model):
    assert load_model(write_model()).trace.graph.layer_count == 4
    assert load_model(write_model(num_hidden_layers=12)).trace.graph.layer_count == 12


def test_another_length_device_precision_or_layout_does_not_import_torch(write_model):
    load_model(model := write_model())
    program = f"""
import sys, tensor_cast as tc
from tensor_cast.capture import worker

worker.Worker.call = None
for fields in [dict(input_len=77), dict(device="MI300X", weights="fp8"), dict(num_devices=8, tp=2, pp=4)]:
    assert tc.simulate({model!r}, **dict(device="H200") | fields).to_record()["latency/tpot_ms"] > 0
assert not set(sys.modules).intersection(["torch", "transformers"])
"""
    subprocess.run([sys.executable, "-c", program], check=True, env=os.environ)


def test_the_command_shows_and_clears_only_our_files(stored, tcast):
    trace, file = stored
    ours, theirs = "a" * 32, file.with_name("b" * 32 + ".json")
    store_trace(ours, trace)
    theirs.write_text("{}")
    file.with_name("c" * 32 + ".json").mkdir()
    others = set(file.parent.iterdir()) - {file.with_name(f"{ours}.json")}
    (shown,) = json.loads(tcast("cache", "--format", "json").out)
    assert (shown["graphs"], shown["bytes"]) == (1, file.with_name(f"{ours}.json").stat().st_size)
    for index, length in enumerate((0, 30)):
        file.with_name(f"{index:032}.json").write_bytes(file.read_bytes()[:length])
    assert tcast("cache", "--clear").out.startswith("Deleted 3 graphs ")
    assert set(file.parent.iterdir()) == others


def test_a_damaged_or_stale_graph_is_traced_again(write_model, tmp_path, monkeypatch):
    def layers(folder_name):
        return load_model(write_model(folder_name)).trace.graph.layer_count

    monkeypatch.setenv("TCAST_CACHE_DIR", str(tmp_path / "cache"))
    layers("first")
    (file,) = stored_files()
    file.write_bytes(file.read_bytes()[:100])
    assert layers("damaged") == 4
    assert load_trace(file.stem)
    monkeypatch.setattr("tensor_cast.capture.stored._version", lambda library: "another")
    assert layers("stale") == 4
    assert len(stored_files()) == 2


def test_16_processes_may_write_and_read_one_graph_at_once(stored):
    _, file = stored
    program = """
import os
from tensor_cast.graph.cache import load_trace, store_trace
trace = load_trace("key")
for _ in range(16):
    if not os.fork():
        os._exit(any(store_trace("new", trace) or load_trace("new") is None for _ in range(10)))
assert not any(os.wait()[1] for _ in range(16))
"""
    subprocess.run([sys.executable, "-c", program], check=True)
    assert sorted(path.name for path in file.parent.iterdir()) == ["key.json", "new.json"]
