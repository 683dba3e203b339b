"""Whatever a file holds, a reader gives a usable value or an InputError. The examples are seeded."""

import copy
import json
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.files.cells import Notation, read_number
from tensor_cast.files.tables import read_table
from tensor_cast.formats import BITS
from tensor_cast.models.pipeline_families import family_of
from tensor_cast.models.quantization import read_quantization
from tensor_cast.models.safetensors import read_checkpoint
from tensor_cast.models.source import ModelSource, find_model
from tensor_cast.sweeps.sheets import read_cases, sheet_headings
from tensor_cast.workload.traces import read_trace

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
PROFILE = (Path(__file__).parents[1] / "release/format_1/device.yaml").read_text()
ODD = [None, True, -1, 0, 1.5, 10**400, float("inf"), "", "4", "\0", "re:(", [], [1], [[]], {}, {"a": 1}]
TOKENS = [*"\0\t\r\n ,;:\"'[]{}&*!?-.e9é", "1e999", "9" * 5000, "!!int ", "!!binary ", "2024-01-01"]
SCHEME = {"targets": ["Linear"], "weights": {"num_bits": 4, "group_size": 32, "block_structure": [1, 2]}}
QUANTIZATIONS = [
    {"quant_method": "fp8", "weight_block_size": [128, 128], "ignored_layers": ["re:.*gate", "lm*"]},
    {"quant_method": "gptq", "bits": 4, "group_size": 64, "dynamic": {"+:.*up": {"bits": 8}}},
    {
        "quant_method": "compressed-tensors",
        "config_groups": {"g": SCHEME},
        "kv_cache_scheme": {"num_bits": 8},
    },
    {"quant_method": "modelopt", "quant_algo": "W4A16_AWQ", "group_size": 16, "kv_cache_quant_algo": "FP8"},
]


def places(value):
    """Each container within, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def with_an_odd_value(draw, *documents):
    document = copy.deepcopy(draw(st.sampled_from(documents)))
    container, key = draw(st.sampled_from(list(places(document))))
    container[key] = draw(st.sampled_from(ODD))
    return document


@st.composite
def with_typos(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(TOKENS)) + text[at + draw(st.integers(0, 3)) :]
    return text


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")

    def save(name, content):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(folder / name)

    return save


@seeded
@given(with_typos(PROFILE) | with_an_odd_value(yaml.safe_load(PROFILE)).map(yaml.safe_dump))
def test_a_profile(save, text):
    with suppress(InputError):
        device = load_device(save("device.yaml", text))
        assert 0 < device.memory.capacity_bytes < 2**50


@settings(seeded, max_examples=5 * seeded.max_examples)
@given(
    with_an_odd_value(
        *({"dtype": "float16", "text_config": {}, "quantization_config": q} for q in QUANTIZATIONS)
    )
)
def test_a_config(save, config):
    with suppress(InputError):
        quantization = read_quantization(find_model(save("model.json", json.dumps(config))))
        assert quantization.kv_dtype in (None, *BITS)
        if weights := quantization.format_of("model.layers.0.mlp.up_proj"):
            assert 512 * 512 / 2 <= weights.matrix_bytes(512, 512) <= 512 * 512 * 5


@seeded
@given(with_an_odd_value({"scale_factor_spatial": 8, "scale_factor_temporal": 4}))
def test_a_pipeline(vae):
    with suppress(InputError):
        family = family_of(
            ModelSource("m", {"_class_name": "WanPipeline"}, components={"unet": {}, "vae": vae})
        )
        assert all(type(n) is int and n > 0 for n in (family.pixels_per_patch, family.frames_per_latent))


@seeded
@given(with_an_odd_value({"a": {"dtype": "F16", "shape": [2, 1], "data_offsets": [0, 4]}}))
def test_a_safetensors_header(save, header):
    text = json.dumps(header).encode()
    with suppress(InputError):
        (tensor,) = read_checkpoint(save("a.safetensors", len(text).to_bytes(8, "little") + text + b"1234"))
        assert tensor.bytes == 4


ROW = {"model": "m", "concurrency": 8, "cfg": True, "engine_version": "0.1.2", "set": {"power_w": 1}}


@seeded
@given(
    with_typos("model,concurrency,cfg,set/power_w\nm,8,yes,1.5\n").map(lambda text: ("a.csv", text))
    | with_an_odd_value([ROW]).map(lambda rows: ("a.json", json.dumps(rows)))
)
def test_a_sheet(save, file):
    with suppress(InputError):
        for row in read_table(save(*file), sheet_headings()).rows:
            (case,) = read_cases(row, [{}], {}, None, sheet_headings())
            assert case.scenario or case.refusal["message"]


REQUEST = {"timestamp": 5, "input_length": 9, "output_length": 9, "hash_ids": [1, 2]}


@seeded
@given(
    with_typos("timestamp,input_len,output_len\n2023-11-16 18:15:46,9,9\n").map(lambda text: ("t.csv", text))
    | with_an_odd_value(REQUEST).map(lambda request: ("t.jsonl", json.dumps(request)))
)
def test_a_trace(save, file):
    with suppress(InputError):
        assert all(column.min() >= 0 for column in read_trace(save(*file)).workload[:3])


@seeded
@given(st.integers(0, 10**12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_number_reads_the_same_in_every_locale(hundredths, marks):
    text = f"{hundredths / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert read_number(text, Notation()) == hundredths / 100
