import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tensor_cast.capture import load_model
from tensor_cast.cli.main import main
from tensor_cast.errors import InputError
from tensor_cast.models import check_model_id
from tensor_cast.models.quantization import read_quantization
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


@pytest.mark.parametrize("written", ["float16", "torch.float16", "FP16", "half"])
def test_a_dtype_is_read_however_it_is_spelled(write_model, written):
    assert read_quantization(find_model(write_model(dtype=written))).dtype == "fp16"


def test_an_unknown_dtype_is_not_guessed(write_model):
    assert (
        "dtype 'bfloat' is not one of" in read_quantization(find_model(write_model(dtype="bfloat"))).problem
    )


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


def test_tcast_models_lists_the_catalogue(capsys):
    assert main(["models", "deepseek-v3.2", "--format", "json"]) == 0
    (record,) = json.loads(capsys.readouterr().out)
    assert (record["layers"], record["experts"], record["weights"]) == (61, 256, "fp8")
