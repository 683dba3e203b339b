"""Models whose processors cut images into tiles. They are narrow, with the published tiles and patches."""

import json

import pytest

import tensor_cast as tc
from tensor_cast.batch import Sequences, Step
from tensor_cast.capture import load_model
from tensor_cast.formats import GIB
from tensor_cast.timeline.inspection import operators

TEXT = {
    "hidden_size": 256,
    "intermediate_size": 512,
    "num_hidden_layers": 2,
    "num_attention_heads": 8,
    "num_key_value_heads": 2,
    "vocab_size": 1024,
    "pad_token_id": 0,
    "max_position_embeddings": 32_768,
}
LLAMA = TEXT | {"model_type": "llama"}


def tower(side, patch=14, **changes):
    sizes = {"hidden_size": 64, "intermediate_size": 160, "num_hidden_layers": 3, "num_attention_heads": 4}
    return sizes | {"image_size": side, "patch_size": patch} | changes


CONFIGS = {
    "llava_next": {"text_config": LLAMA, "vision_config": tower(336, model_type="clip_vision_model")},
    "llava_onevision": {"text_config": LLAMA, "vision_config": tower(384, model_type="siglip_vision_model")},
    "idefics2": {"text_config": LLAMA, "vision_config": tower(980), "perceiver_config": {"hidden_size": 256}},
    "idefics3": {"text_config": LLAMA, "vision_config": tower(364), "scale_factor": 2},
    "smolvlm": {"text_config": LLAMA, "vision_config": tower(512, 16), "scale_factor": 4},
    "mllama": {
        "text_config": TEXT | {"num_hidden_layers": 5, "cross_attention_layers": [1, 4]},
        "vision_config": tower(
            560, num_global_layers=1, intermediate_layers_indices=[0], vision_output_dim=128
        ),
    },
    "phi4_multimodal": TEXT | {"vision_config": tower(448), "audio_config": {"num_blocks": 1}},
    "idefics": TEXT,
}


@pytest.fixture
def write(tmp_path):
    def write(model_type, config=None):
        path = tmp_path / f"{model_type}.json"
        path.write_text(
            json.dumps({"model_type": model_type, "dtype": "bfloat16"} | (config or CONFIGS[model_type]))
        )
        return str(path)

    return write


def flops(priced, suffix):
    return sum(op.count * op.flops for op in priced if op.name.endswith(suffix))


# The last figure is patches times the layers that they pass. LLaVA-NeXT and Phi-4 skip the last layer.
@pytest.mark.parametrize(
    ("model_type", "height", "width", "tokens", "patch_passes"),
    [
        # A thumbnail, then the rows of a grid that the image fills, each with a newline.
        ("llava_next", None, None, 24 * 24 + 48 * 49, 5 * 577 * 2),
        ("llava_next", 480, 640, 24 * 24 + 36 * 49, 5 * 577 * 2),
        ("llava_next", 300, 900, 24 * 24 + 24 * 73, 4 * 577 * 2),
        ("llava_onevision", None, None, 27 * 27 + 81 * 82, 10 * 729 * 3),
        ("llava_onevision", 2304, 2304, 27 * 27 + 81 * 82, 37 * 729 * 3),  # pooled to the area of 9 tiles
        # Five crops of 64 latents, between six markers.
        ("idefics2", None, None, 5 * 64 + 6, 5 * 70 * 70 * 3),
        ("idefics2", 200, 640, 5 * 64 + 6, 5 * 27 * 45 * 3),
        # Two markers a tile, a newline a row, and a last marker.
        ("idefics3", 480, 640, 13 * (169 + 2) + 3 + 1, 13 * 676 * 3),
        # As the processor and tokenizer of HuggingFaceTB/SmolVLM-256M-Instruct count them.
        ("smolvlm", None, None, 1127, 17 * 1024 * 3),
        ("smolvlm", 900, 200, 335, 5 * 1024 * 3),
        # One placeholder. Four tiles of 1,601 patches are each padded to a multiple of 8.
        ("mllama", 100, 100, 1, 4 * 1608 * (3 + 1)),
        # Pooled 2 × 2: the rows that the image fills, a separator, and the thumbnail's rows.
        ("phi4_multimodal", None, None, 48 * 49 + 1 + 16 * 17, 10 * 1024 * 2),
        ("phi4_multimodal", 480, 640, 24 * 33 + 1 + 16 * 17, 5 * 1024 * 2),
        ("phi4_multimodal", 3000, 4000, 48 * 65 + 1 + 16 * 17, 13 * 1024 * 2),  # 7 × 9 is too many, so 3 × 4
    ],
)
def test_an_image_brings_its_tokens_and_its_tiles(
    replica, write, model_type, height, width, tokens, patch_passes
):
    built = replica(write(model_type), engine="eager", images=2, height=height, width=width)
    assert built.encoder.prompt_len(50) == 50 + 2 * tokens
    one_image = operators([built.encoder.stage], Step((Sequences(1, 1, 0),)))
    assert flops(one_image, "mlp.fc1") == 2 * 64 * 160 * patch_passes
    assert not any("unknown operators" in warning for warning in built.warnings)


@pytest.mark.parametrize(
    ("model_type", "said"),
    [
        ("llava_onevision", "in a prompt with several"),
        ("idefics2", "378 to 980 pixels"),
        ("smolvlm", "longest side of 2,048 pixels"),
        ("mllama", "padded to 4 tiles"),
        ("phi4_multimodal", "at most 36 tiles"),
    ],
)
def test_what_is_assumed_of_the_processor_is_a_warning(write, model_type, said):
    text, pictured = (tc.simulate(write(model_type), device="H100", images=n) for n in (None, 1))
    assert said in " ".join(pictured.warnings) and said not in " ".join(text.warnings)
    assert pictured.to_record()["latency/ttft_ms"] > text.to_record()["latency/ttft_ms"]


def test_mllama_runs_its_cross_attention_layers_only_with_images(replica, write):
    decode = Step(decode=(Sequences(1, 1, 9),))
    text, pictured = (
        replica(write("mllama"), engine="eager", images=n).for_source_len(10) for n in (None, 2)
    )
    feed_forward, query_and_output, key_and_value = 3 * 256 * 512, 2 * 256 * 256, 2 * 256 * 64
    plain = 3 * (feed_forward + query_and_output + key_and_value) + 256 * 1024

    def linear_flops(built):
        return sum(op.count * op.flops for op in built.operators(decode) if op.category == "linear")

    assert text.encoder is None
    assert linear_flops(text) == 2 * plain
    assert linear_flops(pictured) == 2 * (plain + 2 * (feed_forward + query_and_output))
    (attention,) = (op for op in pictured.operators(decode) if op.kind == "attention" and "cross" in op.name)
    assert attention.count * attention.flops == 2 * (2 * 4 * 1601) * 4 * 256
    # The keys of an image are projected once, with the tower.
    once = operators([pictured.encoder.stage], Step((Sequences(1, 4 * 1601, 0),)))
    assert flops(once, "cross_attn.k_proj") == 2 * 2 * 4 * 1601 * 256 * 64


@pytest.mark.parametrize(("images", "tp"), [(0, 1), (1, 1), (2, 1), (2, 2)])
def test_an_mllama_request_holds_the_keys_and_values_of_its_images(write, images, tp):
    fields = {"images": images or None, "tp": tp, "num_devices": tp, "input_len": 100, "output_len": 20}
    record = tc.simulate(write("mllama"), device="H100", **fields).to_record()
    positions = 3 * (120 + images) + 2 * images * 4 * 1601
    assert record["memory/kv_per_request_gib"] * GIB == pytest.approx(positions * 2 * 2 * 32 * 2 / tp)


@pytest.mark.parametrize("images", [None, 1])
@pytest.mark.parametrize("pp", [1, 2])
def test_mllama_holds_each_weight_once(replica, write, images, pp):
    def held_bytes(weights):
        built = replica(write("mllama"), images=images, pp=pp, weights=weights)
        return sum(stage.weights_bytes for stage in built.stages)

    assert held_bytes("bf16") == 2 * load_model(write("mllama")).total_parameters
    # All five layers are quantised, run or not: a byte less for each weight, and an fp32 scale for each row.
    matrices, rows = 3 * 256 * 512 + 2 * 256 * 256 + 2 * 256 * 64, 2 * 512 + 3 * 256 + 2 * 64
    assert held_bytes("bf16") - held_bytes("fp8") == 5 * (matrices - 4 * rows)


def test_the_original_phi_4_config_needs_no_remote_code(replica, write):
    own = {"architectures": ["Phi4MMForCausalLM"], "auto_map": {"AutoConfig": "x.Y"}, "img_processor": None}
    built = replica(write("phi4mm", TEXT | own), images=1, height=448, width=448)
    assert built.encoder.prompt_len(0) == 2 * 16 * 17 + 1
    assert "LoRA adapters" in " ".join(built.warnings)


def test_the_first_idefics_is_refused_by_name(write):
    with pytest.raises(tc.InputError, match="first Idefics"):
        load_model(write("idefics"))
