import json
import os
from pathlib import Path

import pytest

from tensor_cast.spec.parallel import Degrees


@pytest.fixture(scope="session", autouse=True)
def _private_graph_cache(tmp_path_factory):
    """Keep the user's cache out of the tests; parallel workers share one, so a model is traced once."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TCAST_CACHE_DIR", os.environ.get("TCAST_TEST_CACHE_DIR", str(shared / "graphs")))
        patch.delenv("TCAST_DEVICE_PATH", raising=False)
        yield


@pytest.fixture(scope="session")
def reference_data():
    """Public configs and measurements, which are not part of the repository."""
    if not os.environ.get("TCAST_REFERENCE_DATA"):
        pytest.skip("TCAST_REFERENCE_DATA is not set")
    return Path(os.environ["TCAST_REFERENCE_DATA"])


@pytest.fixture
def write_model(tmp_path):
    """Writes a small Llama's config, changed by the keywords, and returns its folder."""

    def write(name="model", **changes):
        config = {
            "model_type": "llama",
            "dtype": "bfloat16",
            "num_hidden_layers": 4,
            "hidden_size": 256,
            "intermediate_size": 512,
            "num_attention_heads": 8,
            "num_key_value_heads": 2,
            "vocab_size": 1024,
        }
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        (folder / "config.json").write_text(json.dumps(config | changes))
        return str(folder)

    return write


@pytest.fixture(scope="session")
def replica():
    """Builds one replica from scenario fields, with no engine's overheads on top."""
    from tensor_cast.capture import load_model
    from tensor_cast.device.registry import load_device
    from tensor_cast.engines.engine_profile import load_engine_profile
    from tensor_cast.passes.mesh import Mesh, Splits
    from tensor_cast.spec.scenario import Scenario
    from tensor_cast.timeline.replica import build_replica

    def build(model, device="H100", engine="vllm", **fields):
        scenario = Scenario.from_fields(model=str(model), **fields)
        degrees = {name: fields[name] for name in (*Degrees.names(), "cp") if name in fields}
        layout = Mesh(**degrees, splits=Splits.of(scenario))
        profile = load_device(device)
        tile = load_engine_profile().engine(engine, None).mxfp4_tile_on(profile)
        return build_replica(load_model(str(model)), profile, layout, scenario, engine, mxfp4_tile=tile)

    return build


@pytest.fixture(scope="session")
def hub():
    from tensor_cast.errors import InputError
    from tensor_cast.models.hub import fetch_text

    try:
        if fetch_text("openai-community/gpt2", "config.json", "huggingface") is None:
            pytest.skip("HF_HUB_OFFLINE is set")
    except InputError as error:
        pytest.skip(str(error))


@pytest.fixture
def tcast(capsys, monkeypatch):
    """Runs a command in this process, checks its exit code, and returns what it printed."""
    from tensor_cast.cli.main import main

    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments, status=0):
        code = main(list(map(str, arguments)))
        streams = capsys.readouterr()
        assert code == status, streams.err
        return streams

    return run
