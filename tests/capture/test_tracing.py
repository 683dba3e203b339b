"""Traces of small real models, against torch's own counts and against tracing every layer."""

import pytest
import torch
import transformers
from torch.utils.flop_counter import FlopCounterMode

from tensor_cast.capture import load_model
from tensor_cast.capture.build import build_model
from tensor_cast.capture.hooks import standing_in
from tensor_cast.capture.tasks import trace_built, trace_model
from tensor_cast.capture.tracer import Job, trace_symbolic
from tensor_cast.errors import InputError
from tensor_cast.graph.ops import Attention, Linear, Op
from tensor_cast.graph.size import Symbols
from tensor_cast.models.source import find_model

GPT2 = {"model_type": "gpt2", "n_layer": 3, "n_embd": 128, "n_head": 4}
FAMILIES = {
    "llama": {},
    "qwen3": {"model_type": "qwen3", "head_dim": 64},
    "phi3": {"model_type": "phi3", "pad_token_id": 0},
    "gemma2": {"model_type": "gemma2", "head_dim": 32, "sliding_window": 16},
    "gpt2": GPT2,
}


def linear_flops(graph, **sizes):
    return sum(2 * n * op.rows(Symbols(sizes)) * op.weights[0].elements for op, n in graph.ops(Linear))


@pytest.mark.parametrize("family", FAMILIES)
def test_linear_flops_agree_with_torchs_counter(write_model, family):
    folder = write_model(**FAMILIES[family])
    model = transformers.AutoModelForCausalLM.from_config(transformers.AutoConfig.from_pretrained(folder))
    with torch.no_grad(), FlopCounterMode(display=False) as counter:
        model.float()(torch.zeros(1, 23, dtype=torch.long), logits_to_keep=2)
    counted = counter.get_flop_counts()["Global"]
    expected = sum(counted.get(op, 0) for op in (torch.ops.aten.mm, torch.ops.aten.addmm))
    assert linear_flops(load_model(folder).trace.graph, tokens=23, sampled=2) == expected


@pytest.mark.parametrize(
    "changes",
    [
        FAMILIES["gemma2"],
        {"model_type": "qwen3_moe", "num_experts": 8, "num_experts_per_tok": 2, "mlp_only_layers": [1]},
    ],
    ids=["mixed windows", "mixed experts"],
)
def test_distinct_layers_add_up_to_the_full_trace(write_model, changes):
    folder = write_model(**changes)
    model = build_model(find_model(folder), False)
    with standing_in(model):
        full = trace_built(model, layers=()).graph
    distinct = load_model(folder).trace.graph
    assert len(full.blocks) == 1
    assert sorted(
        count for block, count in distinct.repeats().items() if distinct.blocks[block].is_layer
    ) in ([2, 2], [1, 3])

    def summary(graph, symbols):
        totals = {}
        for op, count in graph.ops(Op):
            key = type(op).__name__, getattr(op, "window", 0), getattr(op, "function", "")
            size = op.activation_bytes(symbols) + sum(weight.bytes for weight in op.weights)
            totals[key] = totals.get(key, 0) + count * size
        return totals

    for symbols in (Symbols(tokens=7, sampled=7), Symbols(tokens=5000, sampled=3)):
        assert summary(distinct, symbols) == summary(full, symbols)


@pytest.mark.parametrize(
    ("changes", "heads", "kv_heads", "dim"),
    [
        (GPT2 | {"model_type": "gptj", "rotary_dim": 16}, 8, 8, 32),
        ({"model_type": "falcon", "multi_query": True}, 8, 1, 32),
        ({"model_type": "bloom", "n_layer": 4}, 8, 8, 32),
    ],
    ids=["gptj", "falcon", "bloom"],
)
def test_attention_is_found_in_models_that_bypass_the_interface(write_model, changes, heads, kv_heads, dim):
    ((op, count),) = load_model(write_model(**changes)).trace.graph.ops(Attention)
    assert (count, op.heads, op.kv_heads, op.qk_dim, op.cache) == (4, heads, kv_heads, dim, "own")


class Frozen(torch.nn.Module):
    def __init__(self, forward):
        super().__init__()
        self.linear = torch.nn.Linear(8, 8, device="meta")
        self.job = Job(
            self,
            lambda x: forward(self.linear, x),
            lambda tokens: (torch.empty(tokens, 8),),
            {"tokens": (5, 9)},
        )


def test_a_size_frozen_by_a_loop_is_an_error():
    with pytest.raises(ValueError, match="fixes, the size `tokens`"):
        trace_symbolic(Frozen(lambda linear, x: [linear(row[None]) for row in x]).job)


def test_a_branch_on_a_size_is_caught_at_the_second_shape():
    with pytest.raises(ValueError, match="does not follow from its trace"):
        trace_symbolic(Frozen(lambda linear, x: linear(linear(x)) if x.shape[0] > 7 else linear(x)).job)


def test_a_model_that_cannot_be_traced_says_why(write_model):
    with pytest.raises(InputError, match=r"cannot be traced: .* no cache model"):
        load_model(write_model(model_type="minimax", num_local_experts=4, head_dim=32))


def test_a_hook_that_this_transformers_lacks_is_skipped(write_model, monkeypatch):
    from tensor_cast.capture import hooks

    monkeypatch.setitem(hooks._INTERFACES, ("transformers.no_such_module", "Interface"), print)
    monkeypatch.setitem(hooks._INTERFACES, ("transformers.masking_utils", "NoSuchInterface"), print)
    assert trace_model(find_model(write_model(num_hidden_layers=7)), False, None).graph.layer_count == 7
