"""torchtitan's Trainer.Config takes every key, passes its own validation, and gives the simulated stages."""

# ruff: noqa: E402
import importlib
import re
import sys
from types import SimpleNamespace
from typing import Any
from unittest.mock import MagicMock

import torch.distributed.pipelining

# These need a nightly PyTorch or kernels for CUDA, and no check calls them.
for name in ("PipelineStageInfo", "analyze_pipeline_activation_liveness"):
    vars(torch.distributed.pipelining).setdefault(name, MagicMock())
sys.modules["torchtitan.models.common.attn_gym"] = MagicMock()

from torch.distributed.pipelining.schedules import PipelineScheduleSingle, get_schedule_class
from torchtitan.components import loss
from torchtitan.config import transform
from torchtitan.distributed import activation_remat, context_parallel
from torchtitan.distributed.parallelism_context import ParallelismContext
from torchtitan.distributed.pipeline_parallel import _generate_llm_fqn_per_model_part
from torchtitan.models.common import attention
from torchtitan.models.common.attention import cp_attention, cp_mla, mla
from torchtitan_recipes.models.llama3 import llama3_8b

SOURCES = (loss, transform, activation_remat, context_parallel, attention, cp_attention, cp_mla, mla)


def check(case: dict[str, Any]) -> None:
    config, record = llama3_8b(), case["record"]
    family, flavor = case["flavor"]
    names = {name: value for module in SOURCES for name, value in vars(module).items()}
    names |= {"FLAVOR": flavor, "transforms": [], "config": config, "parallelism": config.parallelism}
    names["build_model_config"] = importlib.import_module(f"torchtitan.models.{family}").build_model_config
    # The configs have slots, so a key that they lack is refused.
    exec(
        re.sub(r"^(?!#)", "config.", case["settings"], flags=re.MULTILINE).replace(
            "# transforms.", "transforms."
        ),
        names,
    )
    for part in (config.parallelism, config.training, config.precision):
        part.__post_init__()
    config = transform.apply_transforms(config, names["transforms"])

    parallelism = config.parallelism
    topology = SimpleNamespace(world_size=case["num_devices"], real_pp_group_for_fake_spmd=None)
    context = ParallelismContext.from_config(parallelism, topology, dump_folder=".")
    dp = context.dp_replicate * context.dp_shard
    assert dp == record["layout/dp"]
    tokens_at_once = config.training.num_tokens_per_microbatch_per_dp_rank * dp
    assert config.training.num_tokens_per_train_step == tokens_at_once * record["layout/micro_batches"]
    assert record["layout/micro_batches"] % parallelism.num_pp_microbatches == 0

    if context.pp > 1:
        parts = parallelism.pipeline_parallel_module_fqns_per_model_part
        assert [sum(name.startswith("layers.") for name in part) for part in parts] == case["stage_layers"]
        whole = _generate_llm_fqn_per_model_part(1, len(config.model.layers))
        assert [name for part in parts for name in part] == whole[0]
        schedule = get_schedule_class(parallelism.pipeline_parallel_schedule)
        assert len(parts) % context.pp == 0
        assert issubclass(schedule, PipelineScheduleSingle) == (len(parts) == context.pp)
