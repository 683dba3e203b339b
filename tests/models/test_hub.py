"""Both hubs, played by a local server."""

import json
import logging
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from tensor_cast.capture import load_model
from tensor_cast.errors import InputError
from tensor_cast.models import hub
from tensor_cast.models.source import find_model

TOKEN = "hf_secret"
CONFIG = {"model_type": "llama"}
both_hubs = pytest.mark.parametrize("source", ["huggingface", "modelscope"])


class Handler(BaseHTTPRequestHandler):
    """Answers each file as the server's `files` say: with JSON, with a status, or for ever."""

    def do_GET(self):
        name = self.path.split("/resolve/")[1].partition("/")[2]
        self.server.asked.append((name, self.headers.get("Authorization")))
        answer = self.server.files.get(name, 404)
        if answer == "trickle":
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
                while not self.server.closing.wait(0.02):
                    self.wfile.write(b"x")
            return
        status, body = (answer, b"") if isinstance(answer, int) else (200, json.dumps(answer).encode())
        self.send_response(status)
        headers = {"Content-Length": len(body), "ETag": f'"{abs(hash(body))}"', "X-Repo-Commit": "0" * 40}
        for key, value in (headers | ({"X-Error-Code": "EntryNotFound"} if status == 404 else {})).items():
            self.send_header(key, value)
        self.end_headers()
        self.wfile.write(body * (self.command == "GET"))

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


def point_at(port, monkeypatch):
    address = f"http://127.0.0.1:{port}"
    monkeypatch.setenv("MODELSCOPE_ENDPOINT", address)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    template = address + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.closing = {"config.json": CONFIG}, [], threading.Event()
        point_at(server.server_port, monkeypatch)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.mark.parametrize(("source", "sent"), [("huggingface", f"Bearer {TOKEN}"), ("modelscope", None)])
def test_only_configs_are_asked_for_and_only_hugging_face_gets_the_token(server, source, sent, capfd):
    assert find_model("org/model", source).config == CONFIG
    assert set(server.asked) == {("config.json", sent), ("hf_quant_config.json", sent)}
    assert capfd.readouterr() == ("", "")


@both_hubs
@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (401, "needs a token"),
        (404, "does not exist"),
        (429, "rate-limiting"),
        (503, "HTTP status 503"),
        ("trickle", "timed out"),
    ],
)
def test_a_fault_is_named_without_a_retry_or_the_token(
    tcast, server, monkeypatch, caplog, source, answer, cause
):
    server.files = dict.fromkeys(["config.json", "model.safetensors"], answer)
    if answer == "trickle":
        monkeypatch.setattr(hub, "TIMEOUT_S", 0.3)
        monkeypatch.setattr(hub, "DOWNLOAD_TIMEOUT_S", 0.3)
    caplog.set_level(logging.DEBUG)
    commands = [["simulate", "--remote-source", source]] + [["inspect"]] * (source == "huggingface")
    for command in commands:
        errors = tcast(*command, "org/model", "--log-level", "debug", status=2).err
        assert cause in errors
        assert TOKEN not in errors + caplog.text
    assert answer == 404 or len(server.asked) <= len(commands)


@both_hubs
def test_a_hub_that_is_down_is_unreachable(source, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        point_at(deaf.getsockname()[1], monkeypatch)
        with pytest.raises(InputError, match="unreachable"):
            find_model("org/model", source)


@pytest.mark.parametrize("token", [f"{TOKEN}\x0bx", f"“{TOKEN}”"])
def test_a_malformed_token_is_not_quoted(token, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", token)
    with pytest.raises(InputError, match="HF_TOKEN") as refusal:
        find_model("org/model")
    assert TOKEN not in str(refusal.value)


@both_hubs
def test_offline_nothing_is_asked(server, source, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match="HF_HUB_OFFLINE is set"):
        find_model("org/model", source)
    assert not server.asked


@pytest.mark.parametrize("offline", [True, False])
@pytest.mark.parametrize("pipeline", [True, False])
def test_what_was_fetched_once_outlasts_the_hub(server, monkeypatch, offline, pipeline):
    if pipeline:
        server.files = {
            "model_index.json": {"unet": ["diffusers", "U"]},
            "unet/config.json": {"in_channels": 4},
        }
    first = find_model("org/model")
    server.files = dict.fromkeys([*server.files, "config.json", "hf_quant_config.json"], 429)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", offline)
    assert find_model("org/model") == first


@both_hubs
def test_a_quantisation_file_that_cannot_be_read_is_not_taken_for_none(server, source):
    server.files["hf_quant_config.json"] = 429
    with pytest.raises(InputError, match="rate-limiting"):
        find_model("org/model", source)


@both_hubs
def test_an_oversized_config_is_refused(source, monkeypatch):
    monkeypatch.setattr(hub, "MAX_CONFIG_BYTES", 10)
    with pytest.raises(InputError, match="larger than the limit"):
        find_model("org/model", source)


def test_a_mistyped_name_gets_the_nearest_built_in_ones(server):
    server.files = {}
    with pytest.raises(InputError, match="did you mean Qwen/Qwen3-32B"):
        find_model("org/Qwen3-32BB", "modelscope")


def test_code_named_on_modelscope_is_not_taken_from_the_other_hub(server):
    server.files["config.json"] = {"model_type": "own", "auto_map": {"AutoModel": "own.Model"}}
    with pytest.raises(InputError, match="download the model and name its folder"):
        load_model("org/own", "modelscope", trust_remote_code=True)
