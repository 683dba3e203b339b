import json
from pathlib import Path

import pytest
import torch
from safetensors.torch import save_file

import tensor_cast as tc
from tensor_cast.errors import InputError

# The small Llama's down projection.
NAME, ROWS, COLUMNS = "model.layers.1.mlp.down_proj.weight", 256, 512
VALUES = ROWS * COLUMNS


def scheme(weights, inputs=None, **others):
    group = {"targets": ["Linear"], "weights": weights, "input_activations": inputs}
    return {"quant_method": "compressed-tensors", "config_groups": {"group_0": group}} | others


def weights_of(replica, folder, **fields):
    return replica(folder, device="B200", **fields).stages[0].graph.weights()


FP8 = {"num_bits": 8, "type": "float", "strategy": "channel"}


@pytest.mark.parametrize(
    ("settings", "size", "activations"),
    [
        ({"quant_method": "fp8"}, VALUES + 4, "fp8"),
        ({"quant_method": "fp8", "weight_block_size": [128, 128]}, VALUES + 2 * 4 * 4, "fp8"),
        ({"quant_method": "awq", "bits": 4, "group_size": 128}, VALUES / 2 + VALUES / 128 * 2.5, None),
        ({"quant_method": "gptq", "bits": 8, "group_size": -1}, VALUES + ROWS * 3, None),
        ({"quant_method": "bitsandbytes", "load_in_4bit": True}, VALUES / 2 + VALUES / 64 * 4, None),
        ({"quant_method": "modelopt", "quant_algo": "NVFP4"}, VALUES * 9 / 16, "nvfp4"),
        ({"quant_method": "mxfp4"}, VALUES * 17 / 32, None),
        (scheme(FP8, FP8), VALUES + ROWS * 2, "fp8"),
        (scheme({"num_bits": 4, "group_size": 32, "symmetric": False}), VALUES / 2 + VALUES / 32 * 2.5, None),
    ],
)
def test_a_matrix_takes_its_values_scales_and_zero_points(replica, write_model, settings, size, activations):
    weights = weights_of(replica, write_model(quantization_config=settings))
    assert (weights[NAME].bytes, weights[NAME].format.activations) == (size, activations)
    assert weights["lm_head.weight"].bytes == weights["model.embed_tokens.weight"].bytes == 1024 * 256 * 2


@pytest.mark.parametrize(
    "pattern",
    [
        "model.layers.1.mlp.down_proj",
        "language_model.model.layers.1.*",
        r"re:.*layers\.1\.mlp",
        "backbone.layers.1",
    ],
)
def test_one_layer_can_be_excluded(replica, write_model, pattern):
    weights = weights_of(
        replica, write_model(num_hidden_layers=12, quantization_config=scheme(FP8, FP8, ignore=[pattern]))
    )
    kept = [name for name, w in weights.items() if "down_proj" in name and w.format.storage == "bf16"]
    assert kept == [NAME]


def test_a_name_matches_whole_parts_and_only_in_its_own_tower(replica, write_model):
    ignore = ["gate", "vision_model.model.layers.1.mlp.down_proj"]
    weights = weights_of(replica, write_model(quantization_config=scheme(FP8, FP8, ignore=ignore)))
    assert (
        weights[NAME].format.storage == weights["model.layers.1.mlp.gate_proj.weight"].format.storage == "fp8"
    )


def test_quantised_weights_do_not_quantise_the_cache(replica, write_model):
    assert replica(write_model(quantization_config=scheme(FP8, FP8))).kv_dtype == "bf16"
    folder = write_model("cached", quantization_config=scheme(FP8, FP8, kv_cache_scheme=FP8))
    assert (replica(folder).kv_dtype, replica(folder, kv_dtype="bf16").kv_dtype) == ("fp8", "bf16")


def test_hf_quant_config_alone_is_enough(replica, write_model):
    folder = write_model()
    settings = {
        "quantization": {"quant_algo": "FP8", "kv_cache_quant_algo": "FP8", "exclude_modules": ["lm_head"]}
    }
    Path(folder, "hf_quant_config.json").write_text(json.dumps(settings))
    assert (replica(folder).weights, replica(folder).kv_dtype) == ("fp8", "fp8")


def test_weights_overrides_the_checkpoint(replica, write_model):
    folder = write_model(quantization_config={"quant_method": "fp8"})
    assert weights_of(replica, folder, weights="bf16")[NAME].bytes == 2 * VALUES


@pytest.mark.parametrize(
    "settings", [{"quant_method": "novel"}, {"quant_method": "gptq", "bits": 3}, {"quant_method": "awq"}]
)
def test_an_unknown_scheme_is_refused_unless_overridden(replica, write_model, settings):
    folder = write_model(quantization_config=settings)
    with pytest.raises(InputError, match="quantisation is not understood"):
        replica(folder)
    assert replica(folder, weights="int4").weights == "int4"


def test_local_weights_give_their_real_formats(replica, write_model):
    folder = write_model(dtype="float32")
    tensors = {
        NAME: torch.zeros(ROWS, COLUMNS).to(torch.float8_e4m3fn),
        NAME + "_scale": torch.ones(ROWS, 1),
        NAME.replace(".1.", ".2."): torch.zeros(ROWS, COLUMNS, dtype=torch.float16),
    }
    save_file(tensors, Path(folder, "model.safetensors"))
    weights = weights_of(replica, folder)
    assert weights[NAME].bytes == VALUES + 4 * ROWS
    assert weights[NAME.replace(".1.", ".2.")].format.storage == "fp16"


def test_engines_serve_an_fp32_checkpoint_in_16_bits_and_say_so(replica, write_model):
    folder = write_model(dtype="float32")
    assert (replica(folder).weights, replica(folder, engine="eager").weights) == ("bf16", "fp32")
    assert "16 bits" in replica(folder).warnings[0]


GPTQ = {"quant_method": "gptq", "bits": 4, "group_size": 128}


@pytest.mark.parametrize(
    ("settings", "down", "query", "head"),
    [
        ({"dynamic": {"-:.*mlp.*": {}}}, "bf16", "int4", "bf16"),
        ({"dynamic": {"+:.*down_proj": {"bits": 8}}}, "int8", "int4", "bf16"),
        ({"modules_in_block_to_quantize": [["self_attn.q_proj"]]}, "bf16", "int4", "bf16"),
        ({"lm_head": True}, "int4", "int4", "int4"),
    ],
)
def test_gptq_can_pick_its_modules(replica, write_model, settings, down, query, head):
    weights = weights_of(replica, write_model(quantization_config=GPTQ | settings))
    names = (NAME, "model.layers.1.self_attn.q_proj.weight", "lm_head.weight")
    assert [weights[name].format.storage for name in names] == [down, query, head]


def test_settings_under_other_keys_are_read_or_refused(replica, write_model):
    assert replica(write_model("old", compression_config=scheme(FP8, FP8))).weights == "fp8"
    with pytest.raises(InputError, match="quantisation is not understood"):
        replica(write_model("mlx", quantization={"bits": 4, "group_size": 64}))


def test_a_format_that_matches_nothing_is_a_warning(replica, write_model):
    settings = scheme(FP8, FP8)
    settings["config_groups"]["group_0"]["targets"] = ["LlamaMLP"]
    assert "fp8 applies to only 0%" in replica(write_model(quantization_config=settings)).warnings[0]


def test_overriding_the_weights_keeps_the_checkpoints_cache_format(replica, write_model):
    folder = write_model(quantization_config=scheme(FP8, FP8, kv_cache_scheme=FP8))
    assert replica(folder, weights="int4").kv_dtype == "fp8"


def test_a_draft_layer_has_its_own_exclusions(replica, write_model):
    folder = write_model(
        num_nextn_predict_layers=1, quantization_config=scheme(FP8, FP8, ignore=["model.layers.4*"])
    )
    built = replica(folder, speculative_tokens=1)
    assert built.draft.stages[0].graph.weights()[NAME.replace(".1.", ".4.")].format.storage == "bf16"


def test_expert_slices_that_cut_a_scale_block_are_never_chosen():
    where = {"device": "H100", "num_devices": 8, "tp": 8}
    assert tc.deploy("Qwen/Qwen3-30B-A3B-FP8", **where).layout.ep == 8
    assert {plan["ep"] for plan in tc.plan("Qwen/Qwen3-30B-A3B-FP8", **where, concurrency=1)} == {8}
    # 768 / 8 is not a multiple of 128.
    assert "blocks of scales" in tc.simulate("Qwen/Qwen3-30B-A3B-FP8", **where, ep=1).message


@pytest.mark.parametrize(("device", "tp", "width"), [("H100", 1, 2944), ("H100", 4, 768), ("B200", 1, 3072)])
def test_vllm_stores_mxfp4_experts_padded_to_its_tiles(replica, device, tp, width):
    padded, plain = (
        replica("openai/gpt-oss-120b", device, engine, tp=tp).stages[0].weights_bytes
        for engine in ("vllm", "trtllm")
    )
    # 36 layers of 128 experts with three matrices, at 4 bits and a byte for each 32.
    extra_values = 36 * 128 * 3 * (width * 3072 - 2880 / tp * 2880)
    assert padded - plain == pytest.approx(extra_values * 17 / 32, rel=0.01)


def quark(weight, inputs=None):
    return {"quant_method": "quark", "global_quant_config": {"weight": weight, "input_tensors": inputs}}


QUARK_FP4 = {"dtype": "fp4", "qscheme": "per_group", "group_size": 32}
QUARK_FP8 = {"dtype": "fp8_e4m3", "qscheme": "per_channel"}
MXFP8 = {"num_bits": 8, "type": "float", "strategy": "group", "group_size": 32}
TORCHAO = {"_type": "Int4WeightOnlyConfig", "_data": {"group_size": 64}}


@pytest.mark.parametrize(
    ("settings", "size", "activations"),
    [
        ({"quant_method": "AWQ", "bits": 4, "group_size": 128}, VALUES / 2 + VALUES / 128 * 2.5, None),
        ({"quant_method": "auto-round", "bits": 4, "group_size": 64}, VALUES / 2 + VALUES / 64 * 2.5, None),
        ({"quant_method": "mxfp8"}, VALUES * 33 / 32, "fp8"),
        ({"quant_method": "fp8", "weight_block_size": [1, 32]}, VALUES * 33 / 32, "fp8"),
        ({"quant_method": "w4afp8"}, VALUES + 2 * 4 * 4, "fp8"),
        ({"quant_method": "torchao", "quant_type": {"default": TORCHAO}}, VALUES / 2 + VALUES / 64 * 4, None),
        ({"quant_method": "modelopt_fp4", "quant_algo": "nvfp4"}, VALUES * 9 / 16, "nvfp4"),
        ({"quant_method": "modelopt", "quant_algo": "FP8_BLOCK_SCALES"}, VALUES + 2 * 4 * 4, "fp8"),
        ({"quant_method": "modelopt", "quant_algo": "W8A16_FP8"}, VALUES + 4, None),
        ({"quant_method": "modelopt", "quant_algo": "INT8_PB_WO", "group_size": 64}, VALUES * 33 / 32, None),
        (quark(QUARK_FP4, QUARK_FP4), VALUES * 17 / 32, "mxfp4"),
        (quark(QUARK_FP8, QUARK_FP8), VALUES + ROWS * 2, "fp8"),
        (scheme(MXFP8, MXFP8), VALUES * 33 / 32, "fp8"),
        (scheme(None, FP8), VALUES * 2, None),
    ],
)
def test_the_other_schemes_that_engines_load(replica, write_model, settings, size, activations):
    weight = weights_of(replica, write_model(quantization_config=settings))[NAME]
    assert (weight.bytes, weight.format.activations) == (size, activations)


def test_hf_quant_config_may_be_flat(replica, write_model):
    folder = write_model()
    Path(folder, "hf_quant_config.json").write_text(json.dumps({"quant_algo": "FP8", "ignore": ["lm_head"]}))
    assert weights_of(replica, folder)[NAME].bytes == VALUES + 4


@pytest.mark.parametrize(
    ("settings", "storage"),
    [
        ({"quant_method": "modelopt", "quant_algo": "FP8", "exclude_modules": []}, "fp8"),
        ({"quant_method": "modelopt", "quant_algo": "FP8", "exclude_modules": ["lm_head"]}, "bf16"),
        ({"quant_method": "modelopt_mixed", "quant_algo": "MIXED_PRECISION"}, "fp8"),
        ({"quant_method": "compressed-tensors"}, "fp8"),
    ],
)
def test_a_quantised_head_is_counted(replica, write_model, settings, storage):
    named = {
        "quantized_layers": {"lm_head": {"quant_algo": "FP8"}},
        "config_groups": {"group_0": {"targets": ["Linear", "re:.*lm_head"], "weights": FP8}},
    }
    weights = weights_of(replica, write_model(quantization_config=named | settings))
    assert weights["lm_head.weight"].format.storage == storage


@pytest.mark.parametrize(
    ("method", "excluded", "plain"),
    [
        ("fp8", "model.layers.1.self_attn.qkv_proj", {"q_proj", "k_proj", "v_proj"}),
        ("fp8", "gate_up_proj", {"gate_proj", "up_proj"}),
        ("awq", "attn", {"q_proj", "k_proj", "v_proj", "o_proj"}),
        ("fp8", "attn", set()),
    ],
)
def test_exclusions_match_as_in_vllm(replica, write_model, method, excluded, plain):
    settings = {"quant_method": method, "bits": 4, "modules_to_not_convert": [excluded]}
    weights = weights_of(replica, write_model(quantization_config=settings))
    own = {name: weight for name, weight in weights.items() if "layers.1." in name and "_proj" in name}
    assert {name.split(".")[-2] for name, weight in own.items() if not weight.format.quantized} == plain


@pytest.mark.parametrize("pattern", [r"re:(.|.|..)*(.*)\1\2\d\d", "re:(a{9999}){9999}"])
def test_a_pattern_that_would_never_finish_is_refused(replica, write_model, monkeypatch, pattern):
    monkeypatch.setattr("tensor_cast.models.module_names.MATCHING_LIMIT_S", 0.1)
    with pytest.raises(InputError, match=r"takes over|repeats over"):
        weights_of(replica, write_model(quantization_config=scheme(FP8, ignore=[pattern])))
