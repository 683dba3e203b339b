"""A fault that no device would mend is bad input, and not a fleet in which nothing fits."""

import json

import pytest

SERVICE = {"name": "Chat", "model": "Qwen/Qwen3-8B", "input_len": 900, "output_len": 100, "peak_rate": 1}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"engine_profile": "absent.yaml"}, "absent.yaml: No such file"),
        ({"engine_profile": "malformed.yaml"}, "malformed.yaml: colour"),
        ({"engine_version": "newest"}, "must hold a version"),
        ({"draft_model": "./absent", "speculative_tokens": 2}, "does not exist"),
    ],
)
def test_a_service_whose_input_cannot_be_read_is_refused(tcast, tmp_path, change, message):
    fleet = {"services": [SERVICE | change], "hardware": [{"device": "H100", "rent_per_hour": 4}]}
    (tmp_path / "fleet.yaml").write_text(json.dumps(fleet))
    (tmp_path / "malformed.yaml").write_text("schema_version: 2\ncolour: red")
    error = tcast("fleet", tmp_path / "fleet.yaml", status=2).err
    assert "Chat: " in error
    assert message in error
