"""Turns the servers that a command starts into the fields of a scenario."""

import json
import math
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from tensor_cast.capture import load_model
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import load_device
from tensor_cast.engines.server_table import server_tables
from tensor_cast.errors import InputError
from tensor_cast.files import parse_yaml
from tensor_cast.files.records import Record, flatten
from tensor_cast.graph.ops import Experts
from tensor_cast.launch.command_source import Source
from tensor_cast.launch.engine_flags import Flags
from tensor_cast.launch.invocations import Invocation
from tensor_cast.launch.logs import StartupLog
from tensor_cast.launch.servers import ReadServer, Written, server_of
from tensor_cast.launch.shell import Alternatives
from tensor_cast.launch.unsettled import USE_THE_LOG, as_written
from tensor_cast.models.gguf_files import gguf_files
from tensor_cast.models.source import is_local
from tensor_cast.passes.layout import split_widths
from tensor_cast.spec.engine_config import CudaGraphSizes, EngineConfig, RequestLimits
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.load import ArrivalProcess, LoadLevel
from tensor_cast.spec.parallel import Degrees, FurtherSplits
from tensor_cast.spec.questions import Pools
from tensor_cast.spec.scenario import FIELDS, Scenario

_OF_GENERATION = (*EngineConfig.names("needs_generation"), *RequestLimits.names())


class ReadCommand(NamedTuple):
    """A launch command, and the scenario fields that it was read as."""

    fields: Record
    servers: list[ReadServer]
    """One server, or one for prefill and one for decode."""


def read_command(command: str | os.PathLike[str], overrides: Mapping[str, Any]) -> ReadCommand:
    """`command` is a line, or a file that holds a script, manifests or a start-up log."""
    source = Source(command)
    servers = _servers(source, overrides)
    stated = {name: value for name, value in source.stated.items() if name != "trust_remote_code"}
    if settings := {
        name.removeprefix("set/"): stated.pop(name) for name in list(stated) if name.startswith("set/")
    }:
        stated["set"] = settings
    if any(overrides.get(name) is not None for name in LoadLevel.names()):
        stated = {name: value for name, value in stated.items() if name not in ArrivalProcess.names()}
    return ReadCommand(fields_of_servers(servers, stated, overrides), servers)


def fields_of_command(command: str | os.PathLike[str], overrides: Mapping[str, Any]) -> Record:
    return read_command(command, overrides).fields


def fields_of_log(log: StartupLog, overrides: Mapping[str, Any]) -> Record:
    return fields_of_servers([_logged_server(log)], {}, overrides)


def _servers(source: Source, overrides: Mapping[str, Any]) -> list[ReadServer]:
    """Return the one server that is meant, or its prefill and decode pools."""
    if (log := StartupLog.of(source.text, source.name)).shows_settings:
        server = _logged_server(log)
        if not log.shows_flags:
            server.unmodelled.append(
                f"the flags that only a log's line of {log.format.flags_line} would show"
            )
        return [server]
    servers = [each for container in source.containers() for each in _settled(container, source, overrides)]
    servers = [server for server in servers if not server.is_follower]
    if not servers:
        raise InputError(
            f"{source.name} starts only a further host of a server; give the first host's command"
        )
    servers = [server for server in servers if server.replicas] or [replace(s, replicas=1) for s in servers]
    servers = _of_one_model(servers, source, overrides.get("model"))
    if sorted(server.role for server in servers) == ["", "prefill"]:
        servers = [replace(server, role=server.role or "decode") for server in servers]
    if len(servers) > 1 and sorted(server.role for server in servers) != sorted(POOLS):
        raise InputError(
            f"{source.name} starts {len(servers)} servers; give one, or one for prefill and one for decode"
        )
    return servers


def _of_one_model(servers: list[ReadServer], source: Source, meant: Any) -> list[ReadServer]:
    models = list(dict.fromkeys(server.fields["model"] for server in servers if "model" in server.fields))
    if len(models) < 2:
        return servers

    def name_of(model: Any) -> str:
        return PurePosixPath(str(model)).name.lower()

    chosen = [
        s for s in servers if name_of(meant) in (name_of(s.fields.get("model", "")), name_of(s.served_name))
    ]
    if not chosen:
        raise InputError(
            f"{source.name} starts servers for several models; give the `model` that is meant: "
            f"{', '.join(models)}"
        )
    return chosen


def _settled(alternatives: Alternatives, source: Source, overrides: Mapping[str, Any]) -> list[ReadServer]:
    """Return a container's servers, if every way through its script gives the same ones."""
    first, *others = ([_server(each, source, overrides) for each in way] for way in alternatives)
    for other in others:
        if len(other) != len(first):
            raise InputError(f"{source.name} does not settle how many servers it starts; {USE_THE_LOG}")
        for ours, theirs in zip(first, other, strict=True):
            for name in sorted(ours.fields.keys() | theirs.fields.keys()):
                values = [str(each.fields.get(name, "the default")) for each in (ours, theirs)]
                if values[0] != values[1] and overrides.get(name) is None:
                    raise InputError(
                        f"{source.name} does not settle {name}, which is {' or '.join(values)} by a "
                        f"condition; {USE_THE_LOG}"
                    )
            if replace(ours, fields={}) != replace(theirs, fields={}):
                raise InputError(f"{source.name} does not settle its server's layout; {USE_THE_LOG}")
            ours.unmodelled += theirs.unmodelled
            ours.is_one_of_several |= ours.written != theirs.written
    return first


def _server(invocation: Invocation, source: Source, overrides: Mapping[str, Any]) -> ReadServer:
    flags = Flags(invocation.engine)
    flags.add_words(invocation.words)
    path = flags.values.get("config")
    written = Written(invocation, _config(str(path), invocation, source) if path else {})
    flags = flags_of(written)
    flags.replace_unsettled(overrides)
    server = server_of(flags, invocation.engine_version, invocation.replicas)
    server.written = written
    server.role = server.role or invocation.role
    server.unmodelled += invocation.unmodelled
    server.requested_devices = invocation.requested_devices * invocation.replicas
    return server


def flags_of(written: Written) -> Flags:
    """Return the settings of a command, its config file and its environment together."""
    flags = Flags(written.invocation.engine)
    flags.add_words(written.invocation.words, written.invocation.is_printed)
    flags.values.pop("config", None)
    given, flags.values = flags.values, {}
    flags.add_options(written.options)
    flags.values = given | flags.values if flags.table.file_overrides_flags else flags.values | given
    flags.add_environment(written.invocation.environment)
    return flags


def _config(path: str, invocation: Invocation, source: Source) -> Mapping[str, Any]:
    text = invocation.files.get(PurePosixPath(path).name) or source.read_file(path)
    if text is None:
        raise InputError(
            f"{source.name} takes settings from {as_written(path):.200}, which is not here; put it beside it"
        )
    options = parse_yaml(text, path) or {}
    if not isinstance(options, Mapping):
        raise InputError(f"{path} should hold keys and values")
    return options


def _logged_server(log: StartupLog) -> ReadServer:
    return server_of(log.flags(), log.engine_version)


def fields_of_servers(servers: list[ReadServer], stated: Record, overrides: Mapping[str, Any]) -> Record:
    """The flags override what is `stated` beside them."""
    overrides = {name: value for name, value in overrides.items() if value is not None}
    servers = sorted(servers, key=lambda server: server.role != "prefill")
    for server in servers if len(servers) > 1 else ():
        _keep_own_splits(server)
    if len(servers) > 1:
        _keep_decode_settings(*servers)
    own = {name: value for server in servers for name, value in server.fields.items() if value is not None}
    if "model" in stated and is_on_the_server(own.get("model", "")):
        del own["model"]
    fields = {**stated, **own, **overrides}
    if "model" not in fields or is_on_the_server(fields["model"]):
        where = (
            f"is at {fields['model']}, which is not on this machine"
            if "model" in fields
            else "is not named in it"
        )
        raise InputError(f"the command's model {where}; give the `model` as well, by its hub id")
    is_gguf = is_local(str(fields["model"])) and bool(gguf_files(Path(fields["model"]).expanduser()))
    if is_gguf:  # which says more of its weights than a name in the command does
        fields = _without(fields, ("weights",), overrides)
    for server in servers:
        prefix = f"{server.role}_" if len(servers) > 1 else ""
        names = _device_names(fields, prefix)
        # Where a search has several devices, the command is taken to be for the first.
        if device := _device(names[0]):
            _count_whole_devices(server, device)
        if _lacks_aiter(server) and any(each and each.runs_aiter for each in map(_device, names)):
            fields.setdefault("disable_aiter", True)
        if server.takes_all_devices:
            devices = _count("num_devices", fields.get("num_devices") or server.requested_devices or 1)
            server.fields["pp"] = max(1, devices // server.replicas)
        if server.caches_of_whole_context and (context_len := _model(fields).max_context):
            fields.setdefault("max_model_len", context_len // server.caches_of_whole_context)
        if server.weights_warning and not is_gguf and "weights" not in {**stated, **overrides}:
            server.unmodelled.append(server.weights_warning)
        layout = _layout(server, fields, overrides)
        parallel = Scenario.from_fields(model="any", cp=_cp(server, overrides), **layout)
        count = server.replicas * server.inner_replicas * parallel.world_size
        if server.requested_devices > count and not overrides.keys() & {*Degrees.names(), "num_devices"}:
            server.unmodelled.append(
                f"{server.requested_devices - count:,} requested devices that it leaves idle"
            )
        fields = _splits(server, fields, overrides) | fields
        fields.setdefault(f"{prefix or 'num_'}devices", count)
        if prefix:
            settings = {name: server.fields.get(name) for name in Scenario.names("per_pool")} | layout
            fields |= {
                prefix + name: value for name, value in settings.items() if value and name not in overrides
            }
        else:
            fields |= layout
        if server.least_adapters:
            fields.setdefault("lora_adapters", server.least_adapters)
        if server.offloaded_gib_per_device and "kv_offload_gib" not in fields:
            host_size = load_device(names[0], fields.get("set") or {}).host_size
            devices = min(host_size, _count("num_devices", fields[f"{prefix or 'num_'}devices"]))
            fields["kv_offload_gib"] = round(server.offloaded_gib_per_device * devices, 3)
    if fields.get("enforce_eager"):
        fields = _without(fields, CudaGraphSizes.names(), overrides)
    if fields.get("runner") == "pooling" or (
        fields.keys() & _OF_GENERATION and _model(fields).task == "forward"
    ):
        # Such a server batches whatever has queued, and keeps no cache between requests.
        fields = _without(fields, _OF_GENERATION, overrides)
        if not _model(fields).trace.generates:
            fields = _without(fields, ("runner",), overrides)
    if len(servers) > 1:
        fields = _without(fields, Pools.server_settings(), overrides)
    # The type of the activations is that of the weights only where those are not quantised.
    if (
        (dtype := fields.pop("dtype", None))
        and "weights" not in fields
        and _model(fields).weights in ("bf16", "fp16", "fp32")
    ):
        fields["weights"] = dtype
    unmodelled = [flag for server in servers for flag in server.unmodelled]
    if len(servers) == 1 and servers[0].role:
        unmodelled.append(f"its role as the {servers[0].role} pool")
    if fields.get("kv_disk_gib"):  # whose size only a comment or an override can give
        unmodelled = [flag for flag in unmodelled if not re.search("secondary-tiers|storage-backend", flag)]
    return fields | ({"unmodelled": ", ".join(dict.fromkeys(unmodelled))} if unmodelled else {})


def is_on_the_server(model: Any) -> bool:
    """Return whether a model is named by a path that this machine does not have."""
    path = as_written(model)
    is_path = path.startswith(("/", "./", "~", "s3:", "gs:", "pvc:", "hf:")) or path.endswith(".gguf")
    return is_path and not is_local(path)


def _device_names(fields: Record, prefix: str) -> list[str]:
    device = fields.get(f"{prefix}device") or fields.get("device") or FIELDS["device"].default
    return list(map(str, device if isinstance(device, list | tuple) else [device]))


def _device(name: str) -> DeviceProfile | None:
    try:
        return load_device(name)
    except InputError:  # which is no fault of the command's, and is reported with the scenario
        return None


def _lacks_aiter(server: ReadServer) -> bool:
    """A log does not show the environment, so there the engine's default says nothing."""
    if server.has_aiter is None:
        return bool(server.written) and not server_tables()[server.fields["engine"]].aiter.is_on_by_default
    return not server.has_aiter


def _count_whole_devices(server: ReadServer, device: DeviceProfile) -> None:
    """An engine may count each half of a chip as a device, where a scenario counts chips."""
    if (ranks := server_tables()[server.fields["engine"]].ranks_of(device)) == 1:
        return
    tp = server.fields.get("tp", 1)
    if tp % ranks:
        server.unmodelled.append(f"its use of only a part of a {device.name} chip")
    server.fields["tp"] = math.ceil(tp / ranks)
    server.offloaded_gib_per_device *= tp / server.fields["tp"]


def _without(fields: Record, names: Sequence[str], overrides: Mapping[str, Any]) -> Record:
    """Drop these of a command's fields, but not what the user gave."""
    return {name: value for name, value in fields.items() if name not in names or name in overrides}


def comment_for(fields: Record, width: int = 78) -> str:
    """States fields that no flag of an engine can, for `fields_of_command` to find."""
    lines = [""]
    for word in (f"{name}={json.dumps(value)}" for name, value in flatten(fields).items()):
        if lines[-1] and len(lines[-1] + word) + 9 > width:
            lines.append("")
        lines[-1] += f" {word}"
    return "\n".join(f"# tcast:{line}" for line in lines if line)


def _layout(server: ReadServer, fields: Record, overrides: Mapping[str, Any]) -> dict[str, int]:
    """A degree that a command leaves out is 1, as in the engine."""
    own = dict(server.fields)
    if server.data_parallel > 1 and _model(fields).has_experts:
        own["attention_dp"] = server.data_parallel
    else:
        server.inner_replicas *= server.data_parallel
    layout = {name: _count(name, {**own, **overrides}.get(name, 1)) for name in Degrees.names()}
    if server.spreads_experts and "ep" not in overrides and _model(fields).has_experts:
        layout["ep"] = layout["tp"] * layout["attention_dp"] * _cp(server, overrides)
    return layout


def _keep_own_splits(server: ReadServer) -> None:
    """Most splits belong to one of two pools."""
    for name in set(FurtherSplits.names()).difference(FurtherSplits.names_in(server.role)):
        server.own_degrees.pop(name, None)
        if name == "cp" and server.fields.get(name, 1) > 1:
            raise InputError("the decode server shares prompts (cp), which only a prefill pool can here")
        if (value := server.fields.pop(name, 0)) is True or value > 1:
            server.unmodelled.append(f"{name} in the {server.role} pool")


def _keep_decode_settings(prefill: ReadServer, decode: ReadServer) -> None:
    """Both pools share these fields. They bear most on decode steps, so that pool's values hold."""
    for name in Scenario.names("follows_decode_pool"):
        if prefill.fields.pop(name, None) != decode.fields.get(name):
            prefill.unmodelled.append(f"the prefill pool's own {name}")


def _cp(server: ReadServer, overrides: Mapping[str, Any]) -> int:
    return _count("cp", {**server.fields, **(overrides if server.role != "decode" else {})}.get("cp", 1))


def _splits(server: ReadServer, fields: Record, overrides: Mapping[str, Any]) -> Record:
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
