import json

import gguf
import pytest

import tensor_cast as tc
from tensor_cast.models.gguf_config import mix_named


def record(model, **fields):
    return tc.simulate(str(model), device="RTX_4090", **fields).to_record()


def test_the_header_gives_the_model_and_its_engine(models):
    found = record(models["dense"], max_model_len=2048)
    layer = 256 * (512 + 128 + 128 + 512) + 3 * 256 * 768
    matrices, norms = 8 * layer + 2 * 4096 * 256, 17 * 256
    assert (found["engine/name"], found["precision/weights"]) == ("llamacpp", "fp16")
    assert found["parameters/total"] == matrices + norms
    assert found["memory/file_gib"] * 2**30 == 2 * matrices + 4 * norms
    assert found["memory/host_gib"] * 2**30 == 2 * 4096 * 256  # the embeddings
    assert found["memory/kv_pool_gib"] * 2**30 == 8 * 2048 * 2 * 128 * 2


def test_split_files_read_as_the_whole_by_any_part_or_their_folder(random_gguf, models, tmp_path):
    sizes = random_gguf.Sizes("llama", 8, 256, 8, 2, 64, 768, 4096)
    random_gguf.write(tmp_path / "m.gguf", sizes, tensors_per_file=30)
    first, second, third = sorted(tmp_path.iterdir())
    expected = record(models["dense"])
    for path in (first, third, tmp_path):
        assert record(path) | {"model": ""} == expected | {"model": ""}
    second.unlink()
    with pytest.raises(tc.InputError, match=f"{second.name} is missing"):
        record(first)
    with pytest.raises(tc.InputError, match="a part of a split model"):
        record(first.rename(tmp_path / "renamed.gguf"))


def test_a_file_without_a_suffix_is_known_by_its_first_bytes(models, tmp_path):
    (blob := tmp_path / "sha256-abc").write_bytes(models["experts"].read_bytes())
    assert record(blob)["parameters/active"] == record(models["experts"])["parameters/active"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-100], "truncated"),
        (lambda data: data[:5000], "truncated"),
        (lambda data: data[:20], "truncated"),
        (lambda data: b"", "does not start with"),
        (lambda data: b"<html>" + data, "does not start with"),
        (lambda data: b"version https://git-lfs", "git lfs pull"),
        (lambda data: data[:8] + b"\xff" * 16 + data[24:], "not a valid GGUF"),
        (lambda data: data.replace(b"llama.block_count", b"llama.block_cound"), "lacks llama.block_count"),
        (lambda data: data.replace(b"llama", b"other"), "architecture 'other'"),
        (lambda data: data.replace(b"forward_length\4\0\0\0\0\3", b"forward_length\4\0\0\0\0\4"), "holds"),
    ],
)
def test_a_damaged_file_gets_a_clear_error(damage, message, models, tmp_path):
    (path := tmp_path / "m.gguf").write_bytes(damage(models["dense"].read_bytes()))
    with pytest.raises(tc.InputError, match=message):
        record(path)


def test_inspect_lists_what_the_gguf_package_reads(models, tcast):
    rows = json.loads(tcast("inspect", models["experts"], "--stats", "--format", "json").out)
    tensors = gguf.GGUFReader(models["experts"]).tensors
    assert [(row["name"], row["bytes"], row["max"]) for row in rows] == [
        (each.name, each.n_bytes, each.data.max()) for each in tensors
    ]


def test_a_file_has_its_own_weights_and_only_llama_cpp_loads_it(models):
    with pytest.raises(tc.InputError, match="is a file of fp16 weights"):
        record(models["dense"], weights="q4_0")
    with pytest.raises(tc.InputError, match="GGUF file, which tcast prices under"):
        record(models["dense"], engine="vllm")
    with pytest.raises(tc.InputError, match="q4_k_m is one of llama"):
        record("Qwen/Qwen3-8B", engine="sglang", weights="Q4_K_M")


@pytest.mark.parametrize(
    ("described", "mix"),
    [("Q4_K - Medium", "q4_k_m"), ("Q2_K - Medium", "q2_k"), ("all F32", "fp32"), ("MXFP4 MoE", "mxfp4")],
)
def test_the_names_in_logs(described, mix):
    assert mix_named(described) == mix
