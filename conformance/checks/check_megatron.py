"""Megatron's config classes take every key, pass their own validation, and give the simulated stages."""

# ruff: noqa: E402
import contextlib
import dataclasses
import itertools
import os
import typing
from collections.abc import Iterator
from typing import Any
from unittest.mock import MagicMock, patch

import torch
import typing_extensions

typing.override = typing_extensions.override  # the one thing that it needs from Python 3.12

from megatron.core import parallel_state, utils
from megatron.core.distributed import DistributedDataParallelConfig
from megatron.core.optimizer import OptimizerConfig
from megatron.core.transformer import MLATransformerConfig, TransformerConfig
from megatron.core.transformer.enums import AttnBackend
from megatron.core.transformer.transformer_block import get_num_layers_to_build
from packaging.version import Version

OF_THE_TRAINING_LOOP = {"seq_length", "micro_batch_size", "global_batch_size"}
PERMUTATIONS = (
    "fused_permute",
    "fused_permute_with_probs",
    "fused_sort_chunks_by_index",
    "fused_sort_chunks_by_index_with_probs",
    "fused_unpermute",
)


def check(case: dict[str, Any]) -> None:
    keys: dict[str, Any] = {}
    exec(case["settings"], {"torch": torch, "AttnBackend": AttnBackend}, keys)
    config, record = case["config"], case["record"]
    model_class = MLATransformerConfig if "kv_lora_rank" in config else TransformerConfig
    classes = (model_class, OptimizerConfig, DistributedDataParallelConfig)
    names = [{field.name for field in dataclasses.fields(each)} for each in classes]
    unknown = set(keys).difference(OF_THE_TRAINING_LOOP, *names)
    assert not unknown, f"No config has the keys {unknown}."

    model_keys, optimizer_keys, ddp_keys = ({key: keys[key] for key in keys.keys() & own} for own in names)
    with _transformer_engine():
        model = model_class(**_architecture(config), **model_keys)
        optimizer, ddp = OptimizerConfig(**optimizer_keys), DistributedDataParallelConfig(**ddp_keys)
        ddp.finalize()
        optimizer.finalize_optimizer_config()
        optimizer.validate()
        optimizer.validate_run(ddp_config=ddp, use_torch_fsdp2=False, ckpt_format="torch_dist")

    pp, chunks = model.pipeline_model_parallel_size, model.virtual_pipeline_model_parallel_size
    parallel_state.set_virtual_pipeline_model_parallel_world_size(chunks)
    stages = []
    for chunk, rank in itertools.product(range(chunks or 1), range(pp)):
        parallel_state.set_pipeline_model_parallel_rank(rank)
        stages.append(get_num_layers_to_build(model, chunk if chunks else None, rank))
    assert stages == case["stage_layers"], f"Its stages have {stages} layers."
    ranks = model.tensor_model_parallel_size * model.context_parallel_size
    assert case["num_devices"] == ranks * pp * record["layout/dp"]

    # These rules are in validate_args, which needs a GPU.
    assert not ddp.use_megatron_fsdp or optimizer.optimizer in ("adam", "sgd")
    has_one_connection = os.environ.get("CUDA_DEVICE_MAX_CONNECTIONS") == "1"
    if ddp.use_megatron_fsdp:
        assert not has_one_connection
    elif ranks > 1 and case["architecture"] in ("ampere", "ada", "hopper"):
        assert has_one_connection


def _architecture(config: dict[str, Any]) -> dict[str, Any]:
    experts = config.get("num_experts") or config.get("n_routed_experts")
    sizes = {
        "num_layers": config["num_hidden_layers"],
        "hidden_size": config["hidden_size"],
        "ffn_hidden_size": config["intermediate_size"],
        "num_attention_heads": config["num_attention_heads"],
        "num_query_groups": config["num_key_value_heads"],
    }
    if experts:
        sizes |= {"num_moe_experts": experts, "moe_ffn_hidden_size": config["moe_intermediate_size"]}
    return sizes | {
        "normalization": "RMSNorm",
        "gated_linear_unit": True,
        "activation_func": torch.nn.functional.silu,
        "add_bias_linear": False,
    }


@contextlib.contextmanager
def _transformer_engine() -> Iterator[None]:
    """Stand in for Transformer Engine, which needs CUDA, where validation asks whether it is installed."""
    fused = MagicMock()
    with (
        patch.object(utils, "get_te_version", return_value=Version("2.19.0")),
        patch.multiple("megatron.core.models.common.embeddings.rope_utils", fused_apply_rotary_pos_emb=fused),
        patch.multiple("megatron.core.transformer.moe.moe_utils", **dict.fromkeys(PERMUTATIONS, fused)),
    ):
        yield
