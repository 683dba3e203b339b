import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tensor_cast.capture import load_model
from tensor_cast.cli.main import main
from tensor_cast.errors import InputError
from tensor_cast.models import check_model_id
from tensor_cast.models.source import find_model


@pytest.mark.parametrize(
    ("model_id", "cause"),
    [
        ("a" * 257, "at most 256"),
        ("org/two words", "letters, digits"),
        ("org/naïve", "letters, digits"),
        ("./gone", "does not exist"),
    ],
)
def test_a_bad_id_is_refused(model_id, cause):
    with pytest.raises(InputError, match=cause):
        check_model_id(model_id)


def test_an_existing_path_may_contain_anything(write_model):
    folder = write_model("my model (v2) $ é")
    assert find_model(folder).config == find_model(f"{folder}/config.json").config


def test_the_catalogue_forgives_case_and_the_publisher():
    assert find_model("qwen3-32b").config == find_model("Qwen/Qwen3-32B").config


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows_reads_the_same(write_model, encoding):
    file = Path(write_model(), "config.json")
    config = json.loads(file.read_text())
    file.write_bytes(json.dumps(config, indent=1).replace("\n", "\r\n").encode(encoding))
    assert find_model(str(file)).config == config


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"model_type": "llama",\n}', "line 2: not valid JSON"),
        ('{"hidden_size": 1, "hidden_size": 2}', "'hidden_size' is given twice"),
        ("[]", "one JSON object"),
        ('{"model_type": "llama", "num_hidden_layers": 100000}', "limit of 2048 layers"),
        ('{"model_type": "llama", "num_hidden_layers": 2}', "has no hidden_size"),
        ('{"model_type": "lama"}', "knows neither model_type 'lama'"),
    ],
)
def test_a_bad_config_is_refused_by_name(tmp_path, text, cause):
    (tmp_path / "config.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_model(str(tmp_path))


def test_remote_code_runs_only_when_trusted(write_model, tmp_path):
    classes = {"AutoConfig": "own.OwnConfig", "AutoModelForCausalLM": "own.OwnModel"}
    folder, witness = write_model(model_type="own", auto_map=classes), tmp_path / "ran"
    Path(folder, "own.py").write_text(f"""
import pathlib
from transformers import LlamaConfig, LlamaForCausalLM
pathlib.Path({str(witness)!r}).touch()
class OwnConfig(LlamaConfig):
    model_type = "own"
class OwnModel(LlamaForCausalLM):
    config_class = OwnConfig
""")
    with pytest.raises(InputError, match="--trust-remote-code"):
        load_model(folder)
    assert not witness.exists()
    command = [sys.executable, "-m", "tensor_cast.cli.main", "simulate", folder, "--trust-remote-code"]
    subprocess.run(command, check=True, env=os.environ | {"HF_HOME": str(tmp_path / "hf")})
    assert witness.exists()


@pytest.fixture
def local_hub():
    """Serves org/good, and answers org/401 and the like with that status."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            name, _, rest = self.path.partition("org/")[2].partition("/")
            found = name == "good" and rest.endswith("/config.json")
            body = b'{"model_type": "llama"}' if found else b""
            self.send_response(200 if found else int(name) if name.isdigit() else 404)
            headers = {"Content-Length": len(body), "ETag": '"1"', "X-Repo-Commit": "0" * 40}
            for key, value in (
                headers | ({"X-Error-Code": "EntryNotFound"} if name == "good" and not found else {})
            ).items():
                self.send_header(key, value)
            self.end_headers()
            self.wfile.write(body * (self.command == "GET"))

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_modelscope_is_asked_for_configs_only(local_hub, monkeypatch):
    address, asked = local_hub
    monkeypatch.setenv("MODELSCOPE_ENDPOINT", address)
    assert find_model("org/good", "modelscope").config == {"model_type": "llama"}
    assert [path.rpartition("/")[2] for path in asked] == ["config.json", "hf_quant_config.json"]


@pytest.mark.parametrize(
    ("status", "cause"), [(401, "needs a token"), (404, "does not exist"), (429, "rate-limiting")]
)
@pytest.mark.parametrize("source", ["huggingface", "modelscope"])
def test_a_hub_that_refuses_is_explained(local_hub, tmp_path, source, status, cause):
    address, _ = local_hub
    settings = {
        "HF_ENDPOINT": address,
        "MODELSCOPE_ENDPOINT": address,
        "HF_HOME": str(tmp_path),
        "HF_TOKEN": "hf_secret",
    }
    command = [
        sys.executable,
        "-m",
        "tensor_cast.cli.main",
        "simulate",
        f"org/{status}",
        "--remote-source",
        source,
    ]
    done = subprocess.run(
        [*command, "--log-level", "debug"],
        env=os.environ | settings,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 2
    assert cause in done.stderr
    assert "hf_secret" not in done.stderr


def test_a_mistyped_name_gets_the_nearest_built_in_ones(local_hub, monkeypatch):
    monkeypatch.setenv("MODELSCOPE_ENDPOINT", local_hub[0])
    with pytest.raises(InputError, match="did you mean Qwen/Qwen3-32B"):
        find_model("org/Qwen3-32BB", "modelscope")


def test_tcast_models_lists_the_catalogue(capsys):
    assert main(["models", "deepseek-v3.2", "--format", "json"]) == 0
    (record,) = json.loads(capsys.readouterr().out)
    assert (record["layers"], record["experts"], record["weights"]) == (61, 256, "fp8")
