"""Every published config in the reference data, and the catalogue against them."""

import csv
import os
from pathlib import Path

import pytest

import tensor_cast as tc
from tensor_cast.capture import load_model
from tensor_cast.capture.build import build_model
from tensor_cast.graph.ops import Attention, Experts, LatentAttention, Linear
from tensor_cast.models import built_in_models
from tensor_cast.models.quantization import read_quantization
from tensor_cast.models.source import find_model
from tensor_cast.passes.layout import valid_layouts

FOLDER = Path(os.environ.get("TCAST_REFERENCE_DATA", "")) / "models"
ROWS = list(csv.DictReader((FOLDER / "index.csv").read_text().splitlines())) if FOLDER.is_dir() else []
NATIVE = {
    row["model_id"]: row for row in ROWS if row["builds_natively"] == "yes" and row["traits"] != "diffusion"
}

pytestmark = pytest.mark.skipif(not ROWS, reason="TCAST_REFERENCE_DATA is not set")


def smallest_of_each_architecture(model_ids):
    """The others take minutes to trace, and run in `make test-all`."""
    by_size = sorted(model_ids, key=lambda name: (-int(NATIVE[name]["total_params"]), name))
    smallest = {NATIVE[name]["model_type"]: name for name in by_size}.values()
    return [pytest.param(name, marks=() if name in smallest else pytest.mark.exhaustive) for name in by_size]


@pytest.mark.parametrize("model_id", smallest_of_each_architecture(NATIVE))
def test_it_simulates_with_its_parameter_count_and_its_ranks_add_up(replica, model_id):
    folder = str(FOLDER / model_id)
    record = tc.simulate(folder, device="B300", num_devices=16).to_record()
    assert record["status"] == "ok"
    assert "unknown operators" not in record["message"]
    assert "no rule shards" not in record["message"]
    assert record["parameters/total"] == int(NATIVE[model_id]["total_params"])

    whole = replica(folder, weights="bf16").stages[0].weights_bytes
    assert whole == pytest.approx(2 * record["parameters/total"], abs=1)
    model = load_model(folder)
    layout = max(valid_layouts(model, 4, pp=1, attention_dp=1, ep=1), key=lambda layout: layout.tp)
    stage = replica(folder, weights="bf16", tp=layout.tp).stages[0]
    extra = layout.tp * stage.weights_bytes - whole
    assert -1 <= extra <= (layout.tp - 1) * 2 * replicated_at_most(model, stage.graph, layout.tp)


def replicated_at_most(model, graph, tp):
    """Parameters that ranks may repeat: unsplit projections, shared KV heads, vectors and padding."""
    unsplit = sum(n * w.elements for op, n in graph.ops(Linear) if op.split is None for w in op.weights)
    few_heads = sum(
        n * (op.qk_dim + op.v_dim) * model.hidden_size
        for op, n in model.trace.graph.ops(Attention)
        if op.kv_heads < tp
    )
    vectors = sum(
        w.elements
        for w in model.trace.graph.weights().values()
        if min(w.rows, w.columns) < 200 or (w.copies > 1 and w.rows == 1)
    )
    towers = sum(weight.elements for weight in model.trace.idle_weights if not weight.in_layer)
    assert unsplit < 0.05 * model.total_parameters
    return unsplit + few_heads + vectors + towers + 2 * 64 * model.hidden_size


@pytest.mark.parametrize("model_id", smallest_of_each_architecture(NATIVE.keys() & built_in_models.names()))
def test_the_catalogue_builds_the_published_model(model_id):
    sources = find_model(model_id), find_model(str(FOLDER / model_id))
    ours, published = (build_model(source, False) for source in sources)
    assert [(n, p.shape) for n, p in ours.named_parameters()] == [
        (n, p.shape) for n, p in published.named_parameters()
    ]
    for setting in (
        "layer_types",
        "sliding_window",
        "max_position_embeddings",
        "num_experts_per_tok",
        "index_topk",
    ):
        assert getattr(ours.config.get_text_config(), setting, None) == getattr(
            published.config.get_text_config(), setting, None
        )
    assert read_quantization(sources[0]).name == read_quantization(sources[1]).name


def formats(built, kind=(Linear, LatentAttention, Experts)):
    graph = built.stages[0].graph
    return {(w.name, w.format.storage) for op, _ in graph.ops(kind) for w in op.weights}


def test_exclusions_apply_to_each_projection_even_from_hf_quant_config(replica):
    built = replica(FOLDER / "nvidia/DeepSeek-V3.1-NVFP4", device="B200")
    assert formats(built) >= {
        ("self_attn.q_b_proj.weight", "bf16"),
        ("self_attn.kv_b_proj.weight", "bf16"),
        ("self_attn.o_proj.weight", "nvfp4"),
        ("mlp.gate.weight", "bf16"),
        ("mlp.experts.down_proj", "nvfp4"),
    }
    assert built.kv_dtype == "fp8"


@pytest.mark.parametrize(
    ("model_id", "experts", "others"),
    [
        ("moonshotai/Kimi-K2.5", "int4", "bf16"),
        pytest.param("nvidia/Kimi-K2.5-NVFP4", "nvfp4", "bf16", marks=pytest.mark.exhaustive),
        ("nvidia/MiniMax-M2.5-NVFP4", "nvfp4", "bf16"),
        ("openai/gpt-oss-20b", "mxfp4", "bf16"),
        ("deepseek-ai/DeepSeek-V4-Flash", "mxfp4", "fp8"),
        ("RedHatAI/Llama-4-Scout-17B-16E-Instruct-FP8-dynamic", "fp8", "bf16"),
    ],
)
def test_experts_and_attention_take_their_own_formats(replica, model_id, experts, others):
    found = formats(replica(FOLDER / model_id, device="B200"))
    assert {storage for name, storage in found if name.endswith("experts.down_proj")} == {experts}
    assert {storage for name, storage in found if name.endswith(("o_proj.weight", "o_b_proj.weight"))} == {
        others
    }


def test_the_streams_of_a_hyper_connection_cost_neither_larger_messages_nor_matrix_tiles():
    """DeepSeek-V4 mixes four streams of 4,096 values. A sum is of one stream, in two bytes a value."""
    step = tc.step("deepseek-ai/DeepSeek-V4-Flash", device="B200", num_devices=8, tp=8, query_len=1000)
    operators = step.operators()
    messages = {op["op/bytes_moved"] for op in operators if op["op/kind"] == "all_reduce"}
    assert messages == {1000 * 4096 * 2}
    assert "matmul" not in {op["op/kind"] for op in operators}
    assert max(op["op/share_of_peak"] or 0 for op in operators) <= 1
