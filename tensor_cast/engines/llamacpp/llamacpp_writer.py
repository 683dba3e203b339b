"""Works out those of llama.cpp's flags that are no setting as it stands."""

from tensor_cast.integrations.printing.planned_server import PlannedServer
from tensor_cast.integrations.printing.quoting import FlagValues, ShellCommand
from tensor_cast.integrations.printing.server_commands import command_by_table
from tensor_cast.serving.deployment.slot_plan import SlotMemoryPlan

_CACHE_TYPES = {"fp16": None, "fp32": "f32", "fp8": "q8_0", "int8": "q8_0"}


def write(server: PlannedServer) -> ShellCommand:
    """Everything that the engine would choose for itself is given, so that it runs as it was simulated."""
    pool, scenario, memory = server.pool, server.scenario, server.pool.memory
    assert pool.ggml and isinstance(memory, SlotMemoryPlan)
    keys, values = pool.replica.kv_dtype, scenario.v_dtype or pool.replica.kv_dtype
    placement, stages = pool.ggml.placement, pool.layout.pp
    flags: FlagValues = {
        "ctx-size": memory.context_len * memory.slots.streams,
        "kv-unified": memory.slots.is_unified,
        "ubatch-size": pool.ggml.n_ubatch,
        "flash-attn": "on" if pool.ggml.flash_attention else "off",
        "cache-type-k": _CACHE_TYPES.get(keys, keys),
        "cache-type-v": _CACHE_TYPES.get(values, values),
        "n-gpu-layers": placement.n_gpu_layers if placement else "all",
        "n-cpu-moe": (placement and placement.n_cpu_moe) or None,
        "split-mode": "none" if stages == 1 < scenario.num_devices else None,
        "tensor-split": pool.tensor_split,
    }
    return command_by_table(server, flags)
