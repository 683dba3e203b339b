"""One server of a planned deployment, for which a command is printed."""

import math
from typing import NamedTuple

from tensor_cast.engines.server_table import ServerTable, server_tables
from tensor_cast.formats import GIB
from tensor_cast.passes.layout import redundant_experts
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.offload import devices_per_host
from tensor_cast.spec.scenario import Scenario
from tensor_cast.timeline.replica import drafting

_DTYPES = {"bf16": "bfloat16", "fp16": "float16", "fp32": "float32"}
HEAD_ADDRESS, HOST_ADDRESS, HOSTFILE = "HEAD_ADDRESS", "HOST_ADDRESS", "HOSTFILE"
"""These variables stand in a command for what only the user knows."""
KV_FOLDER = "kv_cache"


class PlannedServer(NamedTuple):
    scenario: Scenario
    pool: Deployment
    role: str
    """It is prefill or decode where there are two pools, and empty otherwise."""
    model: str
    draft_model: str | None
    max_model_len: int
    port: int
    hosts: int
    inner_replicas: int = 1
    """The replicas that the command starts behind one port."""
    adapter_folder: str | None = None
    """Where the LoRA adapters lie, if the command is to load them."""
    node_rank: int = 0
    """Which of the server's hosts the command is for."""

    @property
    def table(self) -> ServerTable:
        return server_tables()[self.pool.engine.name]

    @property
    def config_file(self) -> str:
        return f"{self.pool.engine.name}_{self.role or 'server'}.yaml"

    @property
    def redundant_experts(self) -> int:
        return redundant_experts(self.pool.model, self.pool.layout)

    @property
    def devices(self) -> int:
        return self.pool.layout.devices_per_replica * self.inner_replicas

    @property
    def copies(self) -> int:
        """The number of servers that run this command."""
        return self.pool.layout.replicas // self.inner_replicas

    @property
    def ranks_per_device(self) -> int:
        return self.table.ranks_of(self.pool.device)

    @property
    def adapter_paths(self) -> list[str] | None:
        if not (self.pool.adapters and self.adapter_folder):
            return None
        names = map(adapter_name, range(self.pool.adapters.total))
        return [f"{name}={self.adapter_folder}/{name}" for name in names]

    @property
    def switches(self) -> dict[str, str]:
        """The environment variables that stand for fields of the scenario."""
        switches = {"NCCL_P2P_DISABLE": "1"} if self.scenario.disable_p2p else {}
        if self.table.aiter.variable and self.pool.device.runs_aiter and self.pool.engine.has_aiter:
            switches[self.table.aiter.variable] = "0" if self.scenario.disable_aiter else "1"
        return switches

    @property
    def dtype(self) -> str | None:
        return _DTYPES.get(self.scenario.weights or "")

    @property
    def speculative_method(self) -> str | None:
        return drafting(self.scenario, self.pool.model)[0]

    def offloaded_bytes(self, gib_per_host: float | None, devices: int) -> int:
        """Return the part of a host's tier that so many of its devices have."""
        return int((gib_per_host or 0) * GIB * devices / devices_per_host(self.pool))

    @property
    def quantizes_to_fp8(self) -> bool:
        """Whether the engine has to quantise the checkpoint as it loads it."""
        return self.scenario.weights == "fp8" and self.pool.model.weights in _DTYPES

    @property
    def memory_fraction(self) -> float | None:
        """None leaves the engine its default. No engine has a flag for a reserve, so that comes off here."""
        memory = self.pool.memory
        if not self.scenario.reserved_memory_gb:
            return self.scenario.memory_fraction
        free = memory.total_bytes - memory.weights_bytes - memory.runtime_bytes - memory.activations_bytes
        whole = free if self.pool.engine.fraction_of == "free" else memory.total_bytes
        return (
            math.floor((memory.fraction - memory.reserved_bytes / whole) / memory.fraction_factor * 1000)
            / 1000
        )


def adapter_name(number: int) -> str:
    return f"adapter-{number}"
