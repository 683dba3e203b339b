"""A Deployment and a Service that run a plan."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

import yaml

from tensor_cast.engines.engine_profile import load_engine_profile
from tensor_cast.engines.releases import NEWEST, release_of
from tensor_cast.engines.server_table import server_tables
from tensor_cast.errors import InputError
from tensor_cast.integrations.pod_environment import PodEnvironment, pod_environment, with_references
from tensor_cast.integrations.printing.changes import VISIBLE_DEVICES, original_of
from tensor_cast.integrations.printing.launch_notes import (
    ROUTERS,
    lacks_draft,
    lists_adapters,
    release_note,
    server_notes,
)
from tensor_cast.integrations.printing.launch_script import PORT, server_command, servers_of, unsaid_fields
from tensor_cast.integrations.printing.planned_server import KV_FOLDER, PlannedServer, adapter_name
from tensor_cast.integrations.printing.quoting import ShellCommand, as_comment, as_word, variables_in
from tensor_cast.launch.invocations import version_of_image
from tensor_cast.launch.reading import ReadCommand
from tensor_cast.launch.unsettled import HOME, as_written, is_settled
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.plans import plan
from tensor_cast.planner.workers import Progress
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.spec.command_options import DEFAULT_CONFIDENCE
from tensor_cast.spec.scenario import Scenario

STARTUP_S, PROBE_S = 1800, 10
"""An engine may first have to download its weights."""
MOST_ADAPTERS = 1000
_RESOURCES = {
    "NVIDIA": "nvidia.com/gpu",
    "AMD": "amd.com/gpu",
    "Google": "google.com/tpu",
    "AWS": "aws.amazon.com/neuron",
    "Huawei": "huawei.com/Ascend910",
    "Intel": "habana.ai/gaudi",
}
_FOLDER, _ADAPTER_FOLDER = "/workspace", "/adapters"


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
    name, read = deployment_name(scenario, name), scenario.command
    if (
        goal.limits.by_metric
        or goal.confidence != DEFAULT_CONFIDENCE
        or (scenario.request_rate and "num_devices" not in scenario.model_fields_set)
    ):
        scenario = _planned(scenario, goal, progress)
    result = ServingResult.of(scenario)
    if not result.placed.fits:
        raise InputError(result.message)
    engine = result.deployment.engine.name
    if engine not in server_tables() or not result.deployment.generates:
        raise InputError(f"a manifest is for a model that generates, under {', '.join(server_tables())}")
    server, *others = servers_of(result.placed, read)
    if others or server.hosts > 1:
        raise InputError(
            "a Deployment cannot hold separate pools, or a replica that spans hosts; "
            "put the commands that `plan` prints into llm-d, Dynamo or a LeaderWorkerSet"
        )
    server = server._replace(port=PORT, adapter_folder=_ADAPTER_FOLDER)
    command = _pod_command(server, read)
    original = original_of(read, engine, server.role)
    theirs = original.written.invocation if original and original.written else None
    image = image or _image(server, theirs.image if theirs else "")
    environment = pod_environment(command, theirs, name)
    labels, port = {"app": name}, int(command.port)
    pod = {"metadata": {"labels": labels}, "spec": _pod(server, command, environment, name, image)}
    deployment = {"replicas": server.copies, "selector": {"matchLabels": labels}, "template": pod}
    service = {"selector": labels, "ports": [{"name": "http", "port": port, "targetPort": "http"}]}
    documents = [
        _object("apps/v1", "Deployment", name, spec=deployment),
        _object("v1", "Service", name, spec=service),
    ]
    if command.files:
        files = {file: as_written(as_word(content)) for file, content in command.files.items()}
        documents.append(_object("v1", "ConfigMap", name, data=files))
    notes = [
        *_notes(server, command, environment, name, image, read),
        *server_notes([server], [command], read),
        *result.warnings,
    ]
    comments = [as_comment(note, width=100) for note in notes]
    without_aliases = json.loads(json.dumps(documents, default=str))
    text = yaml.safe_dump_all(without_aliases, sort_keys=False, width=200)
    return "\n".join([*comments, unsaid_fields(scenario, [server], [command]), text])


def _pod_command(server: PlannedServer, read: ReadCommand | None) -> ShellCommand:
    """Return the server's command as a pod can run it, on the devices that the cluster gives it."""
    if server.pool.adapters and server.pool.adapters.total > MOST_ADAPTERS:
        raise InputError(f"a manifest lists its adapters, so `lora_adapters` is at most {MOST_ADAPTERS:,}")
    command = server_command(server, read)
    if "CHECKPOINT" in command.variables() or lacks_draft(command):
        raise InputError(
            "a pod has to load what was simulated; name checkpoints that have those weights, for the draft "
            "too"
        )
    if command.written().invocation.is_dynamo_worker:
        raise InputError(
            "Dynamo's worker serves no port of its own; put the command that `plan` prints into your graph"
        )
    if unset := variables_in(command.files.values()):
        raise InputError(
            f"the command's config file has a secret or a variable ({unset[0]}), which a ConfigMap cannot "
            "refer to; use the command that `plan` prints"
        )
    flags = command.flags | {"--host": "0.0.0.0"}
    if not command.port.isdecimal():
        flags["--port"] = PORT
    if server.pool.adapters and not lists_adapters(command):
        ours = server_command(server, None).flags
        flags |= {flag: value for flag, value in ours.items() if value and value == server.adapter_paths}
    environment = {
        name: each for name, each in command.environment.items() if not VISIBLE_DEVICES.fullmatch(name)
    }
    return command._replace(flags=flags, environment=environment)


def _notes(
    server: PlannedServer,
    command: ShellCommand,
    environment: PodEnvironment,
    name: str,
    image: str,
    read: ReadCommand | None,
) -> Iterator[str]:
    scenario, engine = server.scenario, server.pool.engine
    version = version_of_image(image)
    yield release_note(engine.name, version or scenario.engine_version)
    if not (version or scenario.engine_version):
        yield "The image's name does not show which release it holds."
    elif (
        version
        and load_engine_profile(scenario.engine_profile).engine(engine.name, version).version
        != engine.version
    ):
        yield f"The figures are not for the image's release; give --engine-version {version} for those."
    yield f"Sized by tcast's prediction for {server.pool.device.name}; add a nodeSelector for that device."
    if command.comment:
        yield f"This is {command.comment}."
    elif not read:
        yield "Add any flags that do not bear on speed, such as --served-model-name or a tool parser."
    if keys := environment.secret_keys:
        yield f"Make a Secret named {name} with {', '.join(keys)}, or point each to where it came from."
    if environment.overridden:
        yield f"Take {', '.join(environment.overridden)} out of what envFrom names, as the figures assume."
    if HOME in "".join(map(as_word, [*command.words(), *command.environment.values(), command.files])):
        yield "Kubernetes does not expand ~, so write those paths out as they are in the container."
    if server.pool.adapters and _needs_adapter_volume(server, command):
        last = adapter_name(server.pool.adapters.total - 1)
        yield (
            f"Make a PersistentVolumeClaim named {name}-adapters, with the LoRA adapters in folders from "
            f"{adapter_name(0)} to {last}. It is mounted at {_ADAPTER_FOLDER}."
        )
        if not lists_adapters(command):
            yield "This engine loads an adapter when a request gives its path."
    if server.pool.layout.replicas > 1:
        spreads = (
            "A Service spreads connections at random" if server.copies > 1 else "The engine spreads requests"
        )
        yield f"{spreads}. The figures assume a router that {ROUTERS[scenario.routing]}."


def _needs_adapter_volume(server: PlannedServer, command: ShellCommand) -> bool:
    """The adapters that the user's own command names are where it says."""
    return not lists_adapters(command) or server.adapter_paths in command.flags.values()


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


def _image(server: PlannedServer, theirs: str) -> str:
    """Return the user's own image, or else the engine's at the release that was simulated."""
    engine, device, version = server.pool.engine.name, server.pool.device, server.scenario.engine_version
    repository, release = server.table.image.repository, server.table.release
    is_for_cuda = theirs.startswith(f"{repository}:") and "rocm" not in theirs
    suits = not is_for_cuda or (device.vendor == "NVIDIA" and version_of_image(theirs) == version)
    if theirs and is_settled(theirs) and suits:
        return theirs
    if not repository or device.vendor != "NVIDIA":
        raise InputError(f"name the container `image` that runs {engine} on {device.name}")
    is_newest = version is None or version.lower() in NEWEST
    return f"{repository}:v{'.'.join(map(str, release_of(release if is_newest else version)))}"


def _pod(
    server: PlannedServer, command: ShellCommand, environment: PodEnvironment, name: str, image: str
) -> dict[str, Any]:
    scenario, device, devices = server.scenario, server.pool.device, server.devices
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
        each for each in (command.value_of("model"), server.draft_model) if _is_folder(each)
    ):
        volumes[str(path)] = {"name": f"model-{index}", "hostPath": {"path": path, "type": "Directory"}}
    if server.pool.adapters and _needs_adapter_volume(server, command):
        claim = {"claimName": f"{name}-adapters", "readOnly": True}
        volumes[_ADAPTER_FOLDER] = {"name": "adapters", "persistentVolumeClaim": claim}
    scheme = {"scheme": "HTTPS"} if command.value_of("ssl-certfile") else {}
    probe = {
        "httpGet": {"path": "/health", "port": "http"} | scheme,
        "periodSeconds": PROBE_S,
        "timeoutSeconds": PROBE_S,
    }
    words = [with_references(word) for word in command.words()]
    own_images = server_tables()[server.pool.engine.name].image
    if own_images.program and re.search(own_images.pattern, image):
        words[0] = own_images.program
    container = {
        "name": server.pool.engine.name,
        "image": image,
        "workingDir": _FOLDER,
        "command": words[: len(command.program)],
        "args": words[len(command.program) :],
        **environment.keys,
        "ports": [{"name": "http", "containerPort": int(command.port)}],
        "resources": {"requests": requests, "limits": limits},
        "startupProbe": probe | {"failureThreshold": STARTUP_S // PROBE_S},
        "readinessProbe": probe | {"failureThreshold": 3},
        "livenessProbe": probe | {"failureThreshold": 6},
        "volumeMounts": [{"name": volume["name"], "mountPath": path} for path, volume in volumes.items()],
    }
    # Kubernetes would give a Service named vllm the variable VLLM_PORT, which the engine reads.
    return {"enableServiceLinks": False, "containers": [container], "volumes": list(volumes.values())}


def _is_folder(model: Any) -> bool:
    return str(model).startswith("/") and is_settled(model)


def _object(api_version: str, kind: str, name: str, **body: Any) -> dict[str, Any]:
    return {
        "apiVersion": api_version,
        "kind": kind,
        "metadata": {"name": name, "labels": {"app": name}},
        **body,
    }
