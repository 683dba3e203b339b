"""Finds the servers in the values of the Helm chart of vLLM's production stack."""

import re
from collections.abc import Mapping
from typing import Any

from tensor_cast.launch.expansion import Variables
from tensor_cast.launch.invocations import Invocation
from tensor_cast.launch.manifest_values import as_text, count_of, inner, mappings, split_command
from tensor_cast.launch.manifests import Manifests, parts_of_a_device

_ROLES = {"kv_producer": "prefill", "kv_consumer": "decode"}


def servers(values: Any, manifests: Manifests) -> list[Invocation]:
    shared_env, specs = mappings(inner(values, "env")), mappings(inner(values, "modelSpec"))
    return [_server(spec, shared_env, manifests) for spec in specs if spec.get("enabled") is not False]


def _server(spec: Mapping[str, Any], shared_env: list[Any], manifests: Manifests) -> Invocation:
    """The chart turns each key of `vllmConfig` into the flag of that name."""
    variables, config = Variables(), spec.get("vllmConfig")
    settings = dict(config) if isinstance(config, dict) else {}
    sources = manifests.add_env(variables, [*shared_env, *mappings(spec.get("env"))])
    if str(settings.pop("v0", 0)) == "1" or str(settings.pop("v1", 1)) == "0":
        variables.export("VLLM_USE_V1", "0")
    if inner(spec, "lmcacheConfig", "enabled"):
        settings["kvTransferConfig"] = {"kv_connector": "LMCacheConnectorV1"}
    extra_words = split_command(settings.pop("extraArgs", None), manifests.name)
    settings |= {"model": spec.get("modelURL"), "enableLora": spec.get("enableLoRA")}
    flags = [
        f"--{re.sub('(?<=[a-z])(?=[A-Z])', '-', str(key)).lower()}={as_text(value)}"
        for key, value in settings.items()
        if value is not None
    ]
    return Invocation(
        engine="vllm",
        program=("vllm", "serve"),
        words=(*flags, *extra_words),
        environment=variables.environment,
        env_sources=sources,
        image=f"{spec.get('repository')}:{spec.get('tag')}",
        replicas=count_of("replicaCount", spec.get("replicaCount", 1), manifests.name),
        role=_ROLES.get(str(inner(spec, "lmcacheConfig", "kvRole")), ""),
        requested_devices=count_of("requestGPU", spec.get("requestGPU", 0), manifests.name),
        unmodelled=parts_of_a_device([spec.get("requestGPUType")]),
    )
