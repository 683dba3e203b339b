import json
import struct

import pytest
import torch
from safetensors.torch import save_file

from tensor_cast.cli.main import main
from tensor_cast.models import checkpoint_stats


def inspect(capsys, *words):
    assert main(["inspect", *map(str, words), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def raw(header, data=b""):
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def entry(dtype, shape, begin, end):
    return {"dtype": dtype, "shape": shape, "data_offsets": [begin, end]}


@pytest.fixture
def sharded(tmp_path):
    files = {}
    for layer in (0, 11):
        name = f"model.layers.{layer}.mlp.w1"
        tensors = {
            f"{name}.weight": torch.ones(4, 8).to(torch.float8_e4m3fn),
            f"{name}.scale": torch.tensor(2.0),
        }
        save_file(tensors, tmp_path / f"part-{layer}.safetensors")
        files |= dict.fromkeys(tensors, f"part-{layer}.safetensors")
    save_file({"copy": torch.ones(9)}, tmp_path / "consolidated.safetensors")
    (tmp_path / "model.safetensors.index.json").write_text(json.dumps({"weight_map": files}))
    return tmp_path


def test_a_folder_is_read_through_its_index(capsys, sharded):
    rows = inspect(capsys, sharded)
    assert len(rows) == 4
    assert {
        "name": "model.layers.11.mlp.w1.weight",
        "dtype": "F8_E4M3",
        "shape": "[4, 8]",
        "bytes": 32,
    } in rows


def test_totals_are_by_dtype_and_by_pattern(capsys, sharded):
    groups = {
        (row["name"], row["dtype"]): (row["tensors"], row["bytes"])
        for row in inspect(capsys, sharded, "--summary")
    }
    assert groups == {
        ("*", "F8_E4M3"): (2, 64),
        ("*", "F32"): (2, 8),
        ("model.layers.*.mlp.w1.weight", "F8_E4M3"): (2, 64),
    }


@pytest.mark.parametrize(
    "dtype",
    [
        "float32",
        "float16",
        "bfloat16",
        "int8",
        "int64",
        "float8_e4m3fn",
        "float8_e5m2",
        "float8_e4m3fnuz",
        "float8_e5m2fnuz",
        "float8_e8m0fnu",
    ],
)
def test_ranges_agree_with_torch_a_chunk_at_a_time(capsys, tmp_path, monkeypatch, dtype):
    monkeypatch.setattr(checkpoint_stats, "CHUNK_BYTES", 64)
    values = torch.randn(2, 300, generator=torch.Generator().manual_seed(0))
    tensors = {
        name: row.to(getattr(torch, dtype))
        for name, row in (("large", 20 * values[0]), ("tiny", values[1] / 500))
    }
    save_file(tensors, tmp_path / "a.safetensors")
    for row in inspect(capsys, tmp_path / "a.safetensors", "--stats"):
        expected = tensors[row["name"]].double()
        assert (row["min"], row["max"]) == (expected.min().item(), expected.max().item())


def test_a_range_that_does_not_exist_is_blank_with_the_reason(capsys, tmp_path):
    header = {
        "empty": entry("F32", [0, 3], 0, 0),
        "nan": entry("F8_E4M3", [1], 0, 1),
        "novel": entry("Q3_K", [5], 1, 3),
        "fp4": entry("F4", [2], 3, 4),
    }
    (tmp_path / "a.safetensors").write_bytes(raw(header, b"\x7f\0\0\xf1"))
    assert {
        row["name"]: (row["bytes"], row["min"], row["max"], row["note"])
        for row in inspect(capsys, tmp_path, "--stats")
    } == {
        "empty": (0, None, None, "empty"),
        "nan": (1, None, None, "all NaN"),
        "novel": (2, None, None, "Q3_K is not decoded"),
        "fp4": (1, -6, 0.5, ""),
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "truncated"),
        (raw({"a": entry("F32", [2], 0, 8)}, b"1234"), "is truncated"),
        (raw({"a": entry("F32", [2], 0, 8)})[:20], "truncated"),
        (raw({"a": entry("F32", [3], 0, 8)}, b"12345678"), "not F32 of shape [3]"),
        (raw({"a": entry("U8", [1], 1, 2)}, b"12"), "gap"),
        (raw({"a": {"dtype": "U8"}}), "needs a dtype"),
        (raw(b'{"a": 1, "a": 2}'), "given twice"),
        (raw(b"{oops"), "not valid JSON"),
        (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        (b"\xff" * 16, "header length"),
    ],
)
def test_a_malformed_file_is_refused_in_one_line(capsys, tmp_path, content, cause):
    (tmp_path / "a.safetensors").write_bytes(content)
    assert main(["inspect", str(tmp_path / "a.safetensors")]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_hub_checkpoint_is_read_from_its_header(capsys, hub):
    rows = {row["name"]: row for row in inspect(capsys, "openai-community/gpt2")}
    assert rows["wte.weight"]["bytes"] == 50_257 * 768 * 4
