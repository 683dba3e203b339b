"""Reads the command that starts an engine as the fields of a scenario."""

import json
import math
import os
import re
from collections.abc import Mapping
from typing import Any

from tensor_cast.capture import load_model
from tensor_cast.commands.finding import Found, Source
from tensor_cast.commands.flags import Flags, Server
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record, flatten
from tensor_cast.graph.ops import Experts
from tensor_cast.models.source import is_local
from tensor_cast.passes.layout import split_widths
from tensor_cast.scenario import FIELDS, LAYOUT_FIELDS, POOL_SETTINGS, POOLS, POOLS_OF_SPLIT, Scenario

_LOAD = ("load", "concurrency", "request_rate", "arrivals", "burstiness")


def fields_of_command(command: str | os.PathLike[str], overrides: Mapping[str, Any]) -> Record:
    """`command` is a line, or a file that holds one."""
    source = Source(command)
    servers = [server for found in source.commands if not (server := _server(found, source)).is_follower]
    if sorted(server.role for server in servers) not in ([""], sorted(POOLS), ["decode"], ["prefill"]):
        raise InputError(
            f"{source.name} starts {len(servers)} servers; give one, or one for prefill and one for decode"
        )
    stated = {name: value for name, value in source.stated.items() if name != "trust_remote_code"}
    if settings := {
        name.removeprefix("set/"): stated.pop(name) for name in list(stated) if name.startswith("set/")
    }:
        stated["set"] = settings
    if any(overrides.get(name) is not None for name in _LOAD[:3]):
        stated = {name: value for name, value in stated.items() if name not in _LOAD}
    return fields_of_servers(servers, stated, overrides)


def served_model_name(command: str) -> str | None:
    source = Source(command)
    name = _server(source.commands[0], source).served_name
    return name if name and "$" not in name else None


def fields_of_servers(servers: list[Server], stated: Record, overrides: Mapping[str, Any]) -> Record:
    """The flags override what is `stated` beside them."""
    overrides = {name: value for name, value in overrides.items() if value is not None}
    servers = sorted(servers, key=lambda server: server.role != "prefill")
    for server in servers if len(servers) > 1 else ():
        _keep_own_splits(server)
    own = {name: value for server in servers for name, value in server.fields.items() if value is not None}
    fields = {**stated, **own, **overrides}
    if "model" not in fields or (str(fields["model"]).startswith("/") and not is_local(fields["model"])):
        where = (
            f"is at {fields['model']}, which is not on this machine"
            if "model" in fields
            else "is not named in it"
        )
        raise InputError(f"the command's model {where}; give the `model` as well, by its hub id")
    for server in servers:
        prefix = f"{server.role}_" if len(servers) > 1 else ""
        layout = _layout(server, fields, overrides)
        count = (
            server.replicas * math.prod(layout[name] for name in LAYOUT_FIELDS[:3]) * _cp(server, overrides)
        )
        fields = _splits(server, fields, overrides) | fields
        fields.setdefault(f"{prefix or 'num_'}devices", count)
        if prefix:
            settings = {name: server.fields.get(name) for name in POOL_SETTINGS} | layout
            fields |= {
                prefix + name: value for name, value in settings.items() if value and name not in overrides
            }
        else:
            fields |= layout
        if server.least_adapters:
            fields.setdefault("lora_adapters", server.least_adapters)
        if server.offloaded_gib_per_device and "kv_offload_gib" not in fields:
            device = fields.get(f"{prefix}device") or fields.get("device") or FIELDS["device"].default
            host_size = load_device(
                device if isinstance(device, str) else device[0], fields.get("set") or {}
            ).host_size
            devices = min(host_size, _count("num_devices", fields[f"{prefix or 'num_'}devices"]))
            fields["kv_offload_gib"] = round(server.offloaded_gib_per_device * devices, 3)
    if len(servers) > 1:
        fields = {
            name: value
            for name, value in fields.items()
            if name not in POOL_SETTINGS[2:] or name in overrides
        }
    # The type of the activations is that of the weights only where those are not quantised.
    if (
        (dtype := fields.pop("dtype", None))
        and "weights" not in fields
        and _model(fields).weights in ("bf16", "fp16", "fp32")
    ):
        fields["weights"] = dtype
    unmodelled = [flag for server in servers for flag in server.unmodelled]
    unmodelled += [f"its role as the {servers[0].role} pool"] * bool(len(servers) == 1 and servers[0].role)
    if fields.get("kv_disk_gib"):  # whose size only a comment or an override can give
        unmodelled = [flag for flag in unmodelled if not re.search("secondary-tiers|storage-backend", flag)]
    return fields | ({"unmodelled": ", ".join(dict.fromkeys(unmodelled))} if unmodelled else {})


def comment_for(fields: Record, width: int = 78) -> str:
    """States fields that no flag of an engine can, for `fields_of_command` to find."""
    lines = [""]
    for word in (f"{name}={json.dumps(value)}" for name, value in flatten(fields).items()):
        lines += [""] * bool(lines[-1] and len(lines[-1] + word) + 9 > width)
        lines[-1] += f" {word}"
    return "\n".join(f"# tcast:{line}" for line in lines if line)


def _server(found: Found, source: Source) -> Server:
    flags = Flags(found.engine)
    flags.add_words(found.words)
    if path := flags.take("config"):
        flags.values = Flags(found.engine, source.options_in(str(path))).values | flags.values
    server = flags.server()
    server.replicas *= found.replicas
    server.unmodelled += found.environment
    if version := re.search(r":v?(\d+\.\d+(\.\d+)?)", found.image):
        is_own = re.search(r"vllm-openai|lmsysorg/sglang|tensorrt-llm/release", found.image)
        server.fields |= {"engine_version": version[1]} if is_own else {}
    return server


def _layout(server: Server, fields: Record, overrides: Mapping[str, Any]) -> dict[str, int]:
    """A degree that a command leaves out is 1, as in the engine."""
    own = dict(server.fields)
    if server.data_parallel > 1 and _model(fields).has_experts:
        own["attention_dp"] = server.data_parallel
    else:
        server.replicas *= server.data_parallel
    layout = {name: _count(name, {**own, **overrides}.get(name, 1)) for name in LAYOUT_FIELDS}
    if server.spreads_experts and "ep" not in overrides and _model(fields).has_experts:
        layout["ep"] = layout["tp"] * layout["attention_dp"] * _cp(server, overrides)
    return layout


def _keep_own_splits(server: Server) -> None:
    """Most splits belong to one of two pools."""
    for name in (name for name, roles in POOLS_OF_SPLIT.items() if server.role not in roles):
        server.own_degrees.pop(name, None)
        if name == "cp" and server.fields.get(name, 1) > 1:
            raise InputError("the decode server shares prompts (cp), which only a prefill pool can here")
        if (value := server.fields.pop(name, 0)) is True or value > 1:
            server.unmodelled.append(f"{name} in the {server.role} pool")


def _cp(server: Server, overrides: Mapping[str, Any]) -> int:
    return _count("cp", {**server.fields, **(overrides if server.role != "decode" else {})}.get("cp", 1))


def _splits(server: Server, fields: Record, overrides: Mapping[str, Any]) -> Record:
    """Those that depend on what the model has. A degree above 1 goes with the command's own layout."""
    tp = server.fields.get("tp", 1)
    degrees = {name: ranks for name, ranks in server.own_degrees.items() if ranks != tp}
    layout = {name: server.fields.get(name, 1) for name in ("tp", "attention_dp")}
    if any(_count(name, overrides.get(name, own)) != own for name, own in layout.items()):
        server.unmodelled += [f"its {name} of {ranks}" for name, ranks in degrees.items() if ranks > 1]
        degrees = {name: ranks for name, ranks in degrees.items() if ranks == 1}
    if not (degrees or server.expert_slots):
        return {}
    model = _model(fields)
    has = {"mlp_tp": model.has_experts and split_widths(model, "mlp"), "vision_tp": model.trace.has_vision}
    splits: Record = {name: ranks for name, ranks in degrees.items() if has.get(name, True)}
    for op, _ in model.trace.graph.ops(Experts) if server.expert_slots else ():
        splits |= {"enable_eplb": True, "num_redundant_experts": server.expert_slots - op.experts or None}
    return splits


def _count(name: str, value: Any) -> int:
    Scenario.check_each({name: value})
    return int(float(value))


def _model(fields: Record) -> Any:
    return load_model(
        str(fields["model"]),
        fields.get("remote_source", "huggingface"),
        bool(fields.get("trust_remote_code")),
    )
