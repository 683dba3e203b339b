"""Names the facts about a deployment on which an engine's defaults and refusals turn."""

from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from typing import TypeVar

from tensor_cast.capture import TracedModel
from tensor_cast.cost.lookup import changed_speeds
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import is_like_a_built_in
from tensor_cast.engines.behavior import Engine
from tensor_cast.graph.ops import Experts, Indexer, LatentAttention, Recurrence
from tensor_cast.passes.mesh import Mesh
from tensor_cast.spec.questions import ServingSpec
from tensor_cast.timeline.replica import drafting

_T = TypeVar("_T")
Group = tuple[str, ...]
"""Traits that hold together."""


@lru_cache(maxsize=64)
def model_traits(model: TracedModel) -> frozenset[str]:
    facts = {
        "encoder_decoder": bool(model.trace.encoder),
        "multimodal": model.trace.has_vision,
        "recurrent": any(model.trace.graph.ops(Recurrence)),
        "experts": model.has_experts,
        "latent": any(model.trace.graph.ops(LatentAttention)),
        "sparse": any(model.trace.graph.ops(Indexer)),
        "dense": not model.has_experts,
        "one_pass": model.task != "generation",
        f"model={model.id}": True,
        "reads_no_tokens": not model.vocab_size,
        "gguf": model.source.gguf is not None,
    }
    model_type = f"model_type={model.source.config.get('model_type')}"
    return frozenset([model_type, *(name for name, holds in facts.items() if holds)])


def traits(
    scenario: ServingSpec, model: TracedModel, device: DeviceProfile, layout: Mesh, role: str, engine: Engine
) -> frozenset[str]:
    """`role` is prefill or decode where there are two pools."""
    own_dtype = scenario.weights if scenario.weights in ("fp32", "bf16", "fp16") else model.quantization.dtype
    method, drafter = drafting(scenario, model)
    topologies = [level.topology for level in device.comm_grid.levels]
    lacks_aiter = device.runs_aiter and (scenario.disable_aiter or not engine.has_aiter)
    facts = {
        **{name: getattr(layout, name) > 1 for name in ("tp", "pp", "attention_dp", "ep", "cp")},
        f"layout={layout.tp}/{layout.pp}/{layout.attention_dp}/{layout.ep}": True,
        **_split_traits(layout),
        "tp_from_4": layout.devices_per_stage >= 4,
        "context_over_8192": (scenario.max_model_len or model.max_context or 0) > 8192,
        "partial_ep": 1 < layout.ep < layout.devices_per_stage,
        "cuts_scale_blocks": cuts_scale_blocks(model, layout.expert_tp, scenario.weights),
        "micro_batches": scenario.micro_batches > 1,
        f"micro_batches={scenario.micro_batches}": True,
        "budget_over_512": (scenario.max_num_batched_tokens or 0) > 512,
        "speculation": bool(scenario.speculative_tokens),
        str(method): method is not None,
        "other_draft_vocabulary": method == "draft_model"
        and drafter is not None
        and drafter.vocab_size != model.vocab_size,
        "lora": bool(scenario.lora_adapters),
        "swaps_adapters": (scenario.lora_adapters or 0) > (scenario.max_loras or engine.max_loras),
        "kv_offload": bool(scenario.kv_offload_gib),
        "kv_disk": bool(scenario.kv_disk_gib),
        f"kv_dtype={scenario.kv_dtype}": scenario.kv_dtype not in (None, own_dtype),
        f"vendor={device.vendor.lower()}": True,
        "known_vendor": bool(device.vendor) and not device.made_up,
        f"device={device.name}": True,
        f"device={device.known_as}": True,
        **{f"based_on={name}": True for name in device.lineage},
        f"architecture={device.architecture}": device.architecture is not None,
        # A family shares its kernels, so another library of them makes another family.
        f"family={device.architecture or device.known_as}{'/without_aiter' if lacks_aiter else ''}": True,
        "without_aiter": lacks_aiter,
        "links_hosts": device.fast_domain_size > device.host_size,
        "multicast": device.architecture in ("hopper", "blackwell") and topologies[:1] == ["switch"],
        "mxfp4_arithmetic": bool(device.compute.matrix_tflops.mxfp4),
        "unified_memory": device.host.is_unified,
        "made_up": device.made_up,
        "what_if": bool(changed_speeds(device)) or not is_like_a_built_in(device),
        f"vendor_runs={device.vendor.lower()}/{'experts' if model.has_experts else 'dense'}": True,
        f"weights={scenario.weights or model.weights}": True,
        "images": bool(scenario.images or scenario.height or scenario.width),
        "enforce_eager": scenario.enforce_eager,
        f"tuning={scenario.tuning}": True,
        "spans_hosts": layout.devices_per_replica > device.host_size,
        "cpu_offload": bool(scenario.cpu_offload_gb),
        "two_pools": bool(role),
        f"pool={role}": True,
    }
    return model_traits(model) | engine.traits | {name for name, holds in facts.items() if holds}


def _split_traits(layout: Mesh) -> dict[str, bool]:
    splits = layout.splits
    facts = {name: bool(value) for name, value in splits._asdict().items()} | {"dcp": splits.dcp > 1}
    facts |= {"partial_dcp": 1 < splits.dcp < layout.tp, "stage_over_8": layout.devices_per_stage > 8}
    for name in ("mlp_tp", "o_proj_tp", "head_tp", "vision_tp"):
        ranks = getattr(splits, name) or layout.tp
        facts[name] = ranks != layout.tp
        facts[f"{name}=1"] = facts[name] and ranks == 1
        facts[f"{name}=stage"] = facts[name] and ranks == layout.devices_per_stage
    return facts


@lru_cache(maxsize=1024)
def cuts_scale_blocks(model: TracedModel, expert_tp: int, weights: str | None) -> bool:
    """Whether slicing each expert so many ways cuts through a block of weights that share a scale."""
    rules = model.quantization.rules if weights in (None, model.weights) else ()
    block = max([1, *(weight.group[0] for _, weight in rules[:1] if weight)])
    return expert_tp > 1 and any(
        op.intermediate % (expert_tp * block) for op, _ in model.trace.graph.ops(Experts)
    )


def groups_among(deployments: Iterable[Set[str]], kinds: Mapping[Group, _T]) -> dict[Group, _T]:
    """Each with the value of its kind. The kind ("engine",) gives groups such as ("engine=vllm",)."""
    groups: dict[Group, _T] = {}
    for traits in set(map(frozenset, deployments)):
        by_kind = {trait.partition("=")[0]: trait for trait in sorted(traits)}
        groups |= {
            tuple(map(by_kind.__getitem__, kind)): value
            for kind, value in kinds.items()
            if by_kind.keys() >= set(kind)
        }
    return dict(sorted(groups.items()))
