"""A config that cannot be built says which of its settings is the cause."""

import json

import pytest

from tensor_cast.capture.tasks import trace_model
from tensor_cast.errors import InputError
from tensor_cast.models.config_faults import reason_for
from tensor_cast.models.source import find_model


def traced(folder, trust_remote_code=False):
    return trace_model(find_model(str(folder)), trust_remote_code, None)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hidden_act": "situ"}, "hidden_act is 'situ', for which there is no implementation"),
        ({"rope_scaling": {"rope_type": "spiral"}}, "rope_scaling.rope_type is 'spiral'"),
    ],
)
def test_a_value_without_code_is_named_with_its_key(write_model, changes, cause):
    with pytest.raises(InputError, match=cause):
        traced(write_model(**changes))


def test_a_key_error_is_never_its_key_alone():
    assert reason_for(KeyError("bits"), {"a": 1}) == "an entry named 'bits' is needed, and is missing"
    assert reason_for(KeyError("odd"), {"layer_types": ["full", "odd"]}).startswith("layer_types holds 'odd'")


@pytest.mark.parametrize("trust_remote_code", [False, True])
def test_own_code_that_is_not_there_is_named(write_model, trust_remote_code):
    folder = write_model(model_type="novel", auto_map={"AutoConfig": "own_code.Config"})
    with pytest.raises(InputError, match=r"no model_type 'novel', and its folder lacks own_code\.py"):
        traced(folder, trust_remote_code)


def test_a_width_that_the_code_does_not_read_is_named(write_model):
    [note] = traced(write_model(num_hidden_layers=1, routed_expert_hidden_size=128)).notes
    assert "does not read routed_expert_hidden_size" in note


def test_kimi_k3_says_what_is_missing(reference_data, tmp_path):
    folder = reference_data / "cases/kimi_k3_shape"
    with pytest.raises(InputError, match=r"no model_type 'kimi_k3'.* lacks own_code\.py"):
        traced(folder)
    text_config = json.loads((folder / "config.json").read_text())["text_config"]
    (tmp_path / "config.json").write_text(json.dumps(text_config))
    with pytest.raises(InputError, match="hidden_act is 'situ'"):
        traced(tmp_path)
