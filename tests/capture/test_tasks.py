"""Models that do more than continue text. Those from the hub are its real configs."""

import pytest
import torch
import transformers
from torch.utils.flop_counter import FlopCounterMode

import tensor_cast as tc
from tensor_cast.batch import Sequences, Step


def linear_flops(operators):
    return sum(op.count * op.flops for op in operators if op.category == "linear")


def counted_by_torch(model_id, **inputs):
    config = transformers.AutoConfig.from_pretrained(model_id)
    with torch.device("meta"):
        model = getattr(transformers, config.architectures[0])._from_config(
            config, attn_implementation="eager"
        )
    with torch.no_grad(), FlopCounterMode(display=False) as counter:
        model.eval()(**inputs)
    counts = counter.get_flop_counts()["Global"]
    return sum(flops for op, flops in counts.items() if op != torch.ops.aten.bmm)


@pytest.mark.parametrize(
    ("model_id", "name", "shape"),
    [
        ("google-bert/bert-base-uncased", "input_ids", (4, 100)),
        ("sentence-transformers/all-MiniLM-L6-v2", "input_ids", (4, 100)),
        ("google/vit-base-patch16-224", "pixel_values", (4, 3, 224, 224)),
        ("microsoft/resnet-50", "pixel_values", (4, 3, 224, 224)),
    ],
)
def test_one_pass_models_do_the_arithmetic_that_torch_counts(replica, hub, model_id, name, shape):
    data = torch.empty(shape, device="meta", dtype=torch.long if name == "input_ids" else torch.float32)
    ours = linear_flops(replica(model_id, engine="eager").operators(Step((Sequences(4, 100, 0),))))
    assert ours == counted_by_torch(model_id, **{name: data})
    record = tc.simulate(model_id, device="H100", batch_size=4).to_record()
    assert (record["status"], record["memory/kv_per_request_gib"]) == ("ok", 0)


@pytest.mark.parametrize(
    ("model_id", "layers", "width", "source_len"),
    [
        ("google-t5/t5-small", 6, 512, 300),
        ("facebook/bart-large-cnn", 12, 1024, 300),
        ("openai/whisper-tiny", 4, 384, 1500),
    ],
)
def test_an_encoder_decoder_caches_its_source_and_projects_it_once(
    replica, hub, model_id, layers, width, source_len
):
    built = replica(model_id, weights="bf16").for_source_len(300)
    per_token = layers * 2 * width * 2
    assert built.stages[0].cache_bytes(1) == per_token
    assert built.encoder.cache_bytes(300) == source_len * per_token
    decode = built.operators(Step(decode=(Sequences(1, 1, 9),)))
    model = tc.deploy(model_id, device="H100").model
    # Query, key, value and output; query and output of the cross-attention; a feed-forward 4 times as wide.
    assert linear_flops(decode) == 2 * (layers * (4 + 2 + 8) * width**2 + width * model.vocab_size)
    assert built.stages[0].weights_bytes == pytest.approx(2 * model.total_parameters)


def test_a_classifier_that_selects_by_a_mask_does_the_arithmetic_of_its_layers(replica, hub):
    ops = replica("facebook/bart-large-mnli", engine="eager")
    step = Step((Sequences(1, 64, 0),))
    # 12 encoder layers of 4 + 8 squares, 12 decoder layers of 8 + 8, and a head of one square on one token.
    assert linear_flops(ops.operators(step)) == pytest.approx(2 * 64 * 12 * 28 * 1024**2, rel=0.01)


@pytest.mark.parametrize(
    ("model_id", "height", "width", "tokens"),
    [
        ("Qwen/Qwen2.5-VL-7B-Instruct", 560, 840, 20 * 30),
        ("Qwen/Qwen3-VL-2B-Instruct", 640, 960, 20 * 30),
        ("moonshotai/Kimi-K2.5", 560, 840, 20 * 30),
        ("google/gemma-3-27b-it", 500, 700, 256),
        ("google/gemma-4-26B-A4B", 1000, 1000, 16 * 16),
        ("meta-llama/Llama-4-Scout-17B-16E-Instruct", 672, 672, 5 * 144),
    ],
)
def test_images_become_prompt_tokens_and_encoder_time(replica, model_id, height, width, tokens):
    encoder = replica(model_id, images=2, height=height, width=width).encoder
    assert encoder.prompt_len(50) == 50 + 2 * tokens
    # Each image reads the tower's weights, at no more than an H100's 3,350 GB/s.
    tower_bytes = sum(weight.bytes for weight in encoder.stage.graph.weights().values())
    assert encoder.time_us(1, 50) > 2 * tower_bytes / 3350e3 > 100


def test_a_vision_tower_does_the_arithmetic_of_its_layers(replica):
    stage = replica("google/gemma-3-27b-it", images=1).encoder.stage
    from tensor_cast.timeline.inspection import operators

    per_patch = 27 * (4 * 1152**2 + 2 * 1152 * 4304) + 3 * 14 * 14 * 1152
    assert linear_flops(operators([stage], Step())) == 2 * (64 * 64 * per_patch + 256 * 1152 * 5376)


def test_images_need_a_vision_tower(replica):
    with pytest.raises(tc.InputError, match="takes no images"):
        replica("Qwen/Qwen3-0.6B", images=1)


def test_gpt2_runs_straight_from_the_hub(hub):
    record = tc.simulate("openai-community/gpt2", device="A100", num_devices=8, input_len=512).to_record()
    assert (record["status"], record["parameters/total"]) == ("ok", 124_439_808)
