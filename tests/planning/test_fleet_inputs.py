"""A fault that no device would mend is bad input, and not a fleet in which nothing fits."""

import json

import pytest

import tensor_cast as tc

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


def fields_of_errors(source):
    with pytest.raises(tc.InputError) as raised:
        tc.fleet(source)
    return sorted(error.field for error in raised.value.errors)


def test_all_errors_of_a_fleet_come_at_once_and_each_names_its_field():
    source = {
        "services": [
            SERVICE | {"model": "./absent", "growth": 15, "tp": 0},
            SERVICE | {"name": "Search", "peak_rate": None, "curve": "week"},
            SERVICE,
        ],
        "curves": {"day": [1] * 23, "night": ["few"] * 24},
        "hardware": [{"device": "H1000", "rent_per_hour": 4}, {"device": "H100", "buy_price": "dear"}],
        "policy": {"pue": 0.4, "hedroom": 0.1, "first_quarter": "spring"},
    }
    assert fields_of_errors(source) == [
        "curves.day",
        "curves.night",
        "hardware.0.device",
        "hardware.1.buy_price",
        "policy.first_quarter",
        "policy.hedroom",
        "policy.pue",
        "services.0.growth",
        "services.0.model",
        "services.0.tp",
        "services.1.curve",
        "services.1.peak_rate",
        "services.2.name",
    ]


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ({"services": "Chat", "policy": {"pue": 0}}, ["policy.pue", "services"]),
        ({"hardware": []}, ["hardware"]),
        ({"curves": {"day": 5}, "services": [SERVICE | {"curve": "day"}]}, ["curves.day"]),
        ({"polcy": {}}, ["polcy"]),
        ({"services": [SERVICE | {"peak_rate": None, "peek_rate": 1}]}, ["services.0.peek_rate"]),
        ({"services": [SERVICE | {"prefix_len": 900}]}, ["services.0.prefix_len"]),
        (
            {"services": [SERVICE, SERVICE | {"name": "Search", "engine_version": "newest"}]},
            ["services.1.engine_version"],
        ),
        (
            {"hardware": [{"device": "H100", "buy_price": "$9", "life_years": 1}, {"buy_price": "€9"}]},
            ["hardware.1.buy_price"],
        ),
    ],
)
def test_one_mistake_brings_no_errors_in_its_wake(change, fields):
    source = {"services": [SERVICE], "hardware": [{"device": "H100", "rent_per_hour": 4}]}
    assert fields_of_errors(source | change) == fields
