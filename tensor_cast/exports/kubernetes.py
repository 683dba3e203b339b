"""A Deployment and a Service that run a plan."""

import json
import math
import re
import textwrap
from typing import Any

import yaml

from tensor_cast.errors import InputError
from tensor_cast.launch.servers import UNNAMED_DRAFT
from tensor_cast.planning.commands import Command, Variable
from tensor_cast.planning.goal import Goal
from tensor_cast.planning.launch import ROUTERS, servers_of, what_commands_leave_out
from tensor_cast.planning.odds import DEFAULT_CONFIDENCE
from tensor_cast.planning.plans import plan
from tensor_cast.planning.servers import KV_FOLDER, SERVERS, Server
from tensor_cast.planning.workers import Progress
from tensor_cast.scenario import Scenario
from tensor_cast.serving.result import ServingResult

PORT = 8000
STARTUP_S, PROBE_S = 1800, 10
"""An engine may first have to download its weights."""
_IMAGES = {"vllm": ("vllm/vllm-openai", "0.36.0"), "sglang": ("lmsysorg/sglang", "1.0.1")}
_RESOURCES = {
    "NVIDIA": "nvidia.com/gpu",
    "AMD": "amd.com/gpu",
    "Google": "google.com/tpu",
    "AWS": "aws.amazon.com/neuron",
    "Huawei": "huawei.com/Ascend910",
    "Intel": "habana.ai/gaudi",
}
_FOLDER = "/workspace"


def deployment_name(scenario: Scenario, given: str | None) -> str:
    if given is not None and not re.fullmatch(r"[a-z]([a-z0-9-]{0,61}[a-z0-9])?", given):
        raise InputError(
            f"`name` takes up to 63 small letters, digits and hyphens, as Kubernetes does, not {given!r:.70}"
        )
    words = (
        re.findall(r"[a-z0-9]+", each.rstrip("/").rpartition("/")[2].lower())
        for each in (scenario.model, scenario.device)
    )
    return given or re.sub(r"^(?=\d)", "m-", "-".join(word for part in words for word in part))[:63].strip(
        "-"
    )


def manifest(
    scenario: Scenario, goal: Goal, name: str | None, image: str | None, progress: Progress | None
) -> str:
    """With limits, or a rate and no devices, of the best plan; otherwise of the scenario as it is."""
    name = deployment_name(scenario, name)
    if (
        goal.limits.by_metric
        or goal.confidence != DEFAULT_CONFIDENCE
        or (scenario.request_rate and "num_devices" not in scenario.model_fields_set)
    ):
        scenario = _planned(scenario, goal, progress)
    result = ServingResult.of(scenario)
    if not result.fits:
        raise InputError(result.message)
    engine = result.deployment.engine.name
    if engine not in SERVERS or not result.deployment.generates:
        raise InputError(f"a manifest is for a model that generates, under {', '.join(SERVERS)}")
    server, *others = servers_of(result)
    if others or server.hosts > 1:
        raise InputError(
            "a Deployment cannot hold separate pools, or a replica that spans hosts; "
            "put the commands that `plan` prints into llm-d, Dynamo or a LeaderWorkerSet"
        )
    if isinstance(server.model, Variable) or server.draft_model == UNNAMED_DRAFT:
        raise InputError(
            "a pod has to load what was simulated; name checkpoints that have those weights, for the draft "
            "too"
        )
    command = SERVERS[engine](server._replace(port=PORT), 0)
    command.flags["--host"] = "0.0.0.0"
    labels = {"app": name}
    pod = {"metadata": {"labels": labels}, "spec": _pod(server, command, name, image or _image(server))}
    documents = [
        _object(
            "apps/v1",
            "Deployment",
            name,
            spec={
                "replicas": server.pool.layout.replicas,
                "selector": {"matchLabels": labels},
                "template": pod,
            },
        ),
        _object(
            "v1",
            "Service",
            name,
            spec={"selector": labels, "ports": [{"name": "http", "port": PORT, "targetPort": "http"}]},
        ),
    ]
    if command.files:
        documents.append(
            _object(
                "v1",
                "ConfigMap",
                name,
                data={file: json.dumps(content) for file, content in command.files.items()},
            )
        )
    notes = [
        f"Sized by tcast's prediction for {server.pool.device.name}; add a nodeSelector for that device.",
        "Add any flags that do not bear on speed, such as --served-model-name or a tool parser.",
        *result.warnings,
    ]
    if server.pool.layout.replicas > 1:
        notes.append(
            "A Service spreads connections at random. The figures assume a router that "
            f"{ROUTERS[scenario.routing]}."
        )
    comments = [f"# {line}" for note in notes for line in textwrap.wrap(note, 100)]
    text = yaml.safe_dump_all(
        json.loads(json.dumps(documents)), sort_keys=False, width=200
    )  # which has no aliases
    return "\n".join([*comments, what_commands_leave_out(scenario, [command]), text])


def _planned(scenario: Scenario, goal: Goal, progress: Progress | None) -> Scenario:
    plans = plan(
        scenario,
        **goal.limits._asdict(),
        confidence=goal.confidence or DEFAULT_CONFIDENCE,
        disaggregate=False,
        progress=progress,
    )
    if plans.nearest_miss:
        raise InputError(f"no plan qualifies. {plans.nearest_miss['message']}")
    return Scenario.from_record(plans[0], trust_remote_code=scenario.trust_remote_code)


def _image(server: Server) -> str:
    if server.pool.engine.name not in _IMAGES or server.pool.device.vendor != "NVIDIA":
        raise InputError(
            f"name the container `image` that runs {server.pool.engine.name} on {server.pool.device.name}"
        )
    repository, version = _IMAGES[server.pool.engine.name]
    asked = re.fullmatch(r"v?(\d+\.\d+)(\.\d+)?", server.scenario.engine_version or version)
    return f"{repository}:v{asked[1]}{asked[2] or '.0'}" if asked else f"{repository}:v{version}"


def _pod(server: Server, command: Command, name: str, image: str) -> dict[str, Any]:
    scenario, device, devices = server.scenario, server.pool.device, server.pool.layout.devices_per_replica
    if device.vendor not in _RESOURCES:
        raise InputError(f"Kubernetes has no known resource for devices of {device.vendor or 'no vendor'}")
    limits = {"gpu.intel.com/xe" if device.architecture == "xe2" else _RESOURCES[device.vendor]: devices}
    requests: dict[str, Any] = dict(limits)
    volumes: dict[str, dict[str, Any]] = {"/dev/shm": {"name": "shm", "emptyDir": {"medium": "Memory"}}}
    if scenario.kv_offload_gib:
        requests["memory"] = (
            f"{math.ceil(server.offloaded_bytes(scenario.kv_offload_gib, devices) / 2**30)}Gi"
        )
    if scenario.kv_disk_gib:
        size = f"{math.ceil(server.offloaded_bytes(scenario.kv_disk_gib, devices) / 2**30)}Gi"
        volumes[f"{_FOLDER}/{KV_FOLDER}"] = {"name": "kv-cache", "emptyDir": {"sizeLimit": size}}
    if command.files:
        volumes[_FOLDER] = {"name": "options", "configMap": {"name": name}}
    for index, path in enumerate(
        each for each in (server.model, server.draft_model) if str(each).startswith("/")
    ):
        volumes[str(path)] = {"name": f"model-{index}", "hostPath": {"path": path, "type": "Directory"}}
    token = {
        "name": "HF_TOKEN",
        "valueFrom": {"secretKeyRef": {"name": "hf-token", "key": "token", "optional": True}},
    }
    probe = {
        "httpGet": {"path": "/health", "port": "http"},
        "periodSeconds": PROBE_S,
        "timeoutSeconds": PROBE_S,
    }
    words = [word.replace("$(", "$$(") for word in command.words()]  # which Kubernetes would expand
    container = {
        "name": server.pool.engine.name,
        "image": image,
        "workingDir": _FOLDER,
        "command": words[: len(command.program)],
        "args": words[len(command.program) :],
        "env": [token, *({"name": key, "value": str(value)} for key, value in command.environment.items())],
        "ports": [{"name": "http", "containerPort": PORT}],
        "resources": {"requests": requests, "limits": limits},
        "startupProbe": probe | {"failureThreshold": STARTUP_S // PROBE_S},
        "readinessProbe": probe | {"failureThreshold": 3},
        "livenessProbe": probe | {"failureThreshold": 6},
        "volumeMounts": [{"name": volume["name"], "mountPath": path} for path, volume in volumes.items()],
    }
    # Kubernetes would give a Service named vllm the variable VLLM_PORT, which the engine reads.
    return {"enableServiceLinks": False, "containers": [container], "volumes": list(volumes.values())}


def _object(api_version: str, kind: str, name: str, **body: Any) -> dict[str, Any]:
    return {
        "apiVersion": api_version,
        "kind": kind,
        "metadata": {"name": name, "labels": {"app": name}},
        **body,
    }
