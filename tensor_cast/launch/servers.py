"""What a server's flags say of it. `integrations/printing/server_commands.py` goes the other way."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tensor_cast.errors import InputError
from tensor_cast.files.json import parse_json
from tensor_cast.files.records import Record
from tensor_cast.launch.engine_flags import Flags
from tensor_cast.launch.invocations import Invocation
from tensor_cast.launch.unsettled import as_written, is_settled
from tensor_cast.spec.engine_config import LoraConfig
from tensor_cast.spec.field_names import VALUE_ALIASES
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.scenario import FIELDS

UNNAMED_DRAFT = "DRAFT_CHECKPOINT"
"""Stands in a printed command for a checkpoint that only the user can name."""
_OF_THE_CHECKPOINT = ("auto", "none", "compressed-tensors", "compressed_tensors", "modelopt", "quark")


class Written(NamedTuple):
    """One server's command as its user wrote it."""

    invocation: Invocation
    options: Mapping[str, Any] = {}
    """What its config file holds."""


@dataclass
class ReadServer:
    """What one command says."""

    fields: Record = field(default_factory=dict)
    role: str = ""
    served_names: list[str] = field(default_factory=list, compare=False)
    """The names by which requests ask for the model. Replies give the first."""
    adapter_names: list[str] = field(default_factory=list, compare=False)
    reports_cached_tokens: bool = field(default=False, compare=False)
    is_follower: bool = False
    """True for a further host of a server that another command starts."""
    replicas: int = 1
    inner_replicas: int = 1
    """The replicas that one copy of the command starts behind one port."""
    data_parallel: int = 1
    """This counts the replicas of a dense model, and the attention ranks of one with experts."""
    spreads_experts: bool = False
    takes_all_devices: bool = False
    """It spreads its layers over the devices that it finds, so the command does not say how many."""
    caches_of_whole_context: int = 0
    """If it allocates the model's whole context, the number of caches that divide it."""
    weights_warning: str = ""
    """What the name of a file that is not here leaves open about its weights."""
    own_degrees: dict[str, int] = field(default_factory=dict)
    """The tensor-parallel sizes of modules that the model may not have."""
    expert_slots: int = 0
    offloaded_gib_per_device: float = 0
    least_adapters: int = 0
    requested_devices: int = 0
    has_aiter: bool | None = None
    """None where no variable says so."""
    unmodelled: list[str] = field(default_factory=list, compare=False)
    written: Written | None = field(default=None, compare=False, repr=False)
    """None where it was read from a log. It may hold secrets."""
    is_one_of_several: bool = field(default=False, compare=False)
    """True where a condition in the script chooses among commands."""

    @property
    def served_name(self) -> str:
        return next(iter(self.served_names), "")

    def set_role(self, word: str) -> None:
        self.role = word if word in POOLS else ""

    def set_speculation(self, word: str, tokens: float = 0) -> None:
        """Without a word, a draft model drafts. EAGLE without a draft model is the model's own layer."""
        method = word or "draft_model"
        if method == "eagle" and self.fields.get("draft_model") in (None, self.fields.get("model")):
            method = "mtp"
        if method not in FIELDS["speculative_method"].choices:
            raise InputError(
                f"the command drafts by {method!r:.40}, which is not modelled; take that out of it"
            )
        self.fields["speculative_method"] = method if word else None
        if tokens:
            self.fields["speculative_tokens"] = tokens
        if method in ("mtp", "ngram") or self.fields.get("draft_model") == UNNAMED_DRAFT:
            self.fields.pop("draft_model", None)


def server_of(flags: Flags, engine_version: str | None = None, replicas: int = 1) -> ReadServer:
    """`replicas` counts the copies of the command, which may be the hosts of one server."""
    server = ReadServer({"engine": flags.engine}, replicas=replicas)
    model = flags.values.pop("model", None)
    if isinstance(model, str) and is_settled(model):
        server.fields["model"] = as_written(model)
    elif flags.takes_callers_flags and not flags.values.keys() & flags.table.fields:
        raise InputError(
            'the server gets its flags from "$@", which the script does not settle; give the command that '
            "calls it, or the server's start-up log in its place"
        )
    names = flags.values.get("served-model-name") or []
    names = names if isinstance(names, list) else [names]
    server.served_names = [as_written(name) for name in names if is_settled(name)]
    for switch in flags.table.setters("reports_cached_tokens"):
        server.reports_cached_tokens |= str(flags.values.get(switch)).lower() == "true"
    if engine_version:
        server.fields["engine_version"] = engine_version
    _read_hosts(flags, server)
    _read_adapters(flags, server)
    _read_fields(flags, server)
    _read_formats(flags, server)
    if reader := flags.table.module("reader"):
        reader.read(flags, server)
    if flags.variables.get("NCCL_P2P_DISABLE") == "1":
        server.fields["disable_p2p"] = bool(flags.variables.pop("NCCL_P2P_DISABLE"))
    if (aiter := flags.table.aiter.variable) in flags.variables and is_settled(flags.variables[aiter]):
        server.has_aiter = flags.variables.pop(aiter).lower() in ("1", "true")
    server.unmodelled += flags.unmodelled()
    return server


def _read_hosts(flags: Flags, server: ReadServer) -> None:
    ranks = [flags.values.pop(name, None) for name in flags.table.setters("node_rank")]
    if is_settled(ranks):
        server.is_follower = any(str(rank or 0) != "0" for rank in ranks)
        flags.values.pop("nnodes", None)
    elif server.replicas > 1:  # each pod works out its own rank, so the pods are the hosts
        server.replicas = max(1, server.replicas // int(flags.number("nnodes") or server.replicas))
    else:
        flags.values.pop("nnodes", None)
    for switch in flags.table.setters("is_follower"):
        server.is_follower |= flags.is_on(switch)


def _read_adapters(flags: Flags, server: ReadServer) -> None:
    """An engine ignores the sizes of adapters unless it is given its switch for them, or their paths."""
    table = flags.table
    loaded = [each for flag in table.setters("adapter_paths") for each in flags.items(flag)]
    server.adapter_names = [name for each in loaded for name in _adapter_names(each)]
    sizes = [flag for flag, name in table.fields.items() if name in LoraConfig.names()]
    has_switch = bool(table.setters("has_adapters"))
    is_configured = not has_switch and any(flags.values.get(flag) for flag in sizes)
    held = int(max(map(flags.number, table.setters("lora_adapters")), default=0))
    if flags.is_on("enable-lora") or server.adapter_names or is_configured:
        server.least_adapters = len(server.adapter_names) or held or -1
    else:
        for flag in sizes:
            flags.values.pop(flag, None)


def _adapter_names(given: Any) -> list[str]:
    """An adapter is NAME=PATH, a path or an object with a name. Any other mapping holds paths by name."""
    if isinstance(given, str) and given.startswith("{"):
        with suppress(InputError):
            given = parse_json(given, "an adapter")
    if not isinstance(given, dict):
        return [str(given).partition("=")[0]]
    name = given.get("name", given.get("lora_name"))
    return list(map(str, given)) if name is None else [str(name)]


def _read_fields(flags: Flags, server: ReadServer) -> None:
    for flag, name in flags.table.fields.items():
        given = flags.values.get(flag)
        if given is None:
            continue
        if FIELDS[name].kind is bool:
            server.fields[name] = flags.is_on(flag) or None
        elif FIELDS[name].kind is str:
            server.fields[name] = str(flags.take(flag))
        elif name == "max_model_len" and str(given) in ("auto", "-1"):
            flags.take(flag)
        elif name == "max_num_batched_tokens" and str(given) == "-1":
            flags.take(flag)
            server.unmodelled.append(f"--{flag} -1")
        elif name in Degrees.names() or name in ("cp", "dcp"):
            server.fields[name] = flags.count(flag)
        else:
            server.fields[name] = flags.number(flag)
    server.fields = {name: value for name, value in server.fields.items() if value is not None}
    if server.least_adapters < 0:
        server.least_adapters = int(server.fields.get("max_loras", 1))


def _read_formats(flags: Flags, server: ReadServer) -> None:
    for flag in ("dtype", "quantization", "kv-cache-dtype"):
        name = flags.table.row(flag).sets
        if (word := str(flags.take(flag, "auto")).lower()) in _OF_THE_CHECKPOINT:
            continue
        within = re.findall(r"fp8|int8|nvfp4|mxfp4|bf16|fp16", word.replace("modelopt_fp4", "nvfp4"))
        known = VALUE_ALIASES.get(word) or next(iter(within), None)
        if known in FIELDS["kv_dtype" if name == "kv_dtype" else "weights"].choices and "w4a" not in word[1:]:
            server.fields[name] = known
        else:
            server.unmodelled.append(f"--{flag}")
