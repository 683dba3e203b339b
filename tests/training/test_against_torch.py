"""Small models run for real on the CPU, forward and backward."""

import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode, sdpa_backward_flop_count, sdpa_flop_count
from transformers import AutoConfig, AutoModelForCausalLM

import tensor_cast as tc

BATCH, LENGTH, RANK = 2, 48, 8
EXPERTS = {
    "model_type": "qwen3_moe",
    "num_experts": 8,
    "num_experts_per_tok": 2,
    "moe_intermediate_size": 128,
}
CASES = {
    "dense": ({}, {}),
    "normed heads": ({"model_type": "qwen3", "head_dim": 32}, {}),
    "layer norm": ({"model_type": "starcoder2"}, {}),
    "experts": (EXPERTS, {}),
    "lora": ({}, {"method": "lora", "lora_rank": RANK, "lora_targets": "attention"}),
    "lora on all": ({}, {"method": "lora", "lora_rank": RANK, "lora_targets": "all"}),
}
# Torch counts these for CUDA's fused attention, and has no entry for the CPU's.
CPU_ATTENTION = {
    torch.ops.aten._scaled_dot_product_flash_attention_for_cpu: lambda q, k, v, *_, **__: sdpa_flop_count(
        q, k, v
    ),
    torch.ops.aten._scaled_dot_product_flash_attention_for_cpu_backward: (
        lambda gradient, q, k, v, *_, **__: sdpa_backward_flop_count(gradient, q, k, v)
    ),
}


class Adapted(torch.nn.Module):
    def __init__(self, base):
        super().__init__()
        self.base = base
        self.a = torch.nn.Linear(base.in_features, RANK, bias=False, dtype=torch.bfloat16)
        self.b = torch.nn.Linear(RANK, base.out_features, bias=False, dtype=torch.bfloat16)

    def forward(self, x):
        return self.base(x) + self.b(self.a(x)) * 2


@pytest.fixture(params=CASES)
def both(request, write_model):
    """The real model with a batch, and our result for it."""
    changes, fields = CASES[request.param]
    folder = write_model(**changes)
    experts = {"experts_implementation": "eager"} if changes is EXPERTS else {}
    model = AutoModelForCausalLM.from_config(
        AutoConfig.from_pretrained(folder), dtype=torch.bfloat16, **experts
    )
    if fields:
        model.requires_grad_(False)
        for layer in model.model.layers:
            for part in (layer.self_attn, layer.mlp)[: 1 + (fields["lora_targets"] == "all")]:
                for name, child in list(part.named_children()):
                    if isinstance(child, torch.nn.Linear):
                        setattr(part, name, Adapted(child))
    tokens = torch.randint(1024, (BATCH, LENGTH), generator=torch.Generator().manual_seed(0))
    sizes = {"seq_len": LENGTH, "micro_batch": BATCH, "recompute": "none"}
    result = tc.train(folder, device="H100", framework="transformers", **sizes, **fields)
    return model, lambda: model(tokens, labels=tokens, use_cache=False).loss, result


def test_flops_are_torchs(both):
    _, loss_of, result = both
    with FlopCounterMode(display=False, custom_mapping=CPU_ATTENTION) as forward:
        loss = loss_of()
    with FlopCounterMode(display=False, custom_mapping=CPU_ATTENTION) as backward:
        loss.backward()
    # Torch counts the scores that the causal mask skips.
    weights = {"linear": 1, "experts": 1, "attention": 2 * LENGTH / (LENGTH + 1)}
    ours = {
        name: sum(op.count * op.flops * weights.get(op.category, 0) for op in phase.operators)
        for name, phase in result.phases.items()
    }
    assert ours["backward"] == pytest.approx(backward.get_total_flops(), rel=1e-9)
    assert ours["forward"] == pytest.approx(forward.get_total_flops(), rel=1e-4)  # less the rotary table


def test_saved_activations_are_autograds(both):
    model, loss_of, result = both
    parameters, saved = {each.untyped_storage().data_ptr() for each in model.parameters()}, {}

    def keep(tensor):
        if (storage := tensor.untyped_storage()).data_ptr() not in parameters:
            saved[storage.data_ptr()] = storage.nbytes()
        return tensor

    with torch.autograd.graph.saved_tensors_hooks(keep, lambda tensor: tensor):
        loss_of().backward()
    ours = sum(count * work.kept("none").saved_bytes for work, count in result.found.run.stages[0])
    assert ours == pytest.approx(sum(saved.values()), rel=0.05)
    trained = sum(each.numel() for each in model.parameters() if each.requires_grad)
    assert result.to_record()["parameters/trained"] == trained
