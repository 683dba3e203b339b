"""Prints a server's command as a change to the command that its scenario was read from.

The user's command is read again, and compared with the server that is meant. The flags that follow from what
differs are replaced by ours, until nothing differs. The engine's table says what each flag follows from, so
this module knows no engine. Besides scenario fields, a flag may follow the facts that `_reading` adds.
"""

import json
import re
from collections.abc import Iterator

from tensor_cast.files.records import Record
from tensor_cast.integrations.printing.command_settings import (
    Setting,
    command_of,
    settings_of,
    without_secrets,
)
from tensor_cast.integrations.printing.planned_server import PlannedServer
from tensor_cast.integrations.printing.quoting import ShellCommand
from tensor_cast.launch.engine_flags import Flags
from tensor_cast.launch.reading import ReadCommand, fields_of_servers, flags_of, is_on_the_server
from tensor_cast.launch.servers import ReadServer, server_of
from tensor_cast.launch.unsettled import is_settled
from tensor_cast.models import built_in_models
from tensor_cast.spec.scenario import FIELDS
from tensor_cast.spec.subject import ModelRef

_DEGREES = {"tp", "attention_dp", "cp", "inner_replicas"}
"""Other settings are often implied by these, and so are compared only once these are right."""
VISIBLE_DEVICES = re.compile(r"(CUDA|HIP|ROCR|ASCEND_RT)_VISIBLE_DEVICES")


def original_of(read: ReadCommand | None, engine: str, role: str) -> ReadServer | None:
    """Return the server whose command a pool takes over. A pool without one of its own takes the last."""
    servers = [each for each in read.servers if each.written] if read else []
    servers = [each for each in servers if each.fields["engine"] == engine]
    return max(servers, key=lambda each: (each.role == role, each.role != "prefill"), default=None)


def as_change(
    read: ReadCommand, original: ReadServer, server: PlannedServer, ours: ShellCommand
) -> ShellCommand:
    """Return the user's command with the settings of `ours`, which starts `server`, where the two differ."""
    assert original.written
    engine, theirs = server.pool.engine.name, original.written.invocation
    flags, file = Flags(engine), server.config_file
    given, planned = settings_of(original.written), settings_of(ours.written())
    if server.table.is_model_positional and "-m" not in theirs.program:
        given = _with_positional_model(given)
    if theirs.is_dynamo_worker:  # which is reached through its frontend
        planned = [each for each in planned if each.name not in ("host", "port")]
    wrapper = ours.program[: ours.program.index(ours.written().invocation.program[0])]
    program = [*wrapper, *(theirs.program if is_settled(theirs.program) else _plain(theirs.program))]
    environment = _environment(original, server, ours)

    changed = _changed_beforehand(flags, given, original, server)
    meant = _reading(ours, server)
    while True:
        settings = _merged(flags, given, planned, changed)
        command = command_of(engine, program, settings, file)._replace(environment=environment)
        found = _reading(command, server)
        differing = {name for name in meant if found[name] not in _accepted(name, meant, server)} - changed
        if not differing:
            break
        changed |= differing & _DEGREES or differing
    if not _keeps_model(read, original, server, "weights" in changed):
        changed.add("model")
    settings = _merged(flags, given, planned, changed)
    comment = _summary(given, settings)
    settings, environment = without_secrets(settings, environment)
    return command_of(engine, program, settings, file)._replace(environment=environment, comment=comment)


def _with_positional_model(given: list[Setting]) -> list[Setting]:
    """An image's own entry point may take the model by a flag, which the program that is printed refuses."""
    models = [each for each in given if each.name == "model" and not each.is_in_file]
    others = [each for each in given if each not in models]
    return [models[-1]._replace(path=("",)), *others] if models else given


def _plain(program: tuple[str, ...]) -> list[str]:
    """Drop the folder of a program, which the script did not settle."""
    return [program[0].rpartition("/")[2], *program[1:]]


def _changed_beforehand(
    flags: Flags, given: list[Setting], original: ReadServer, server: PlannedServer
) -> set[str]:
    """Return what reading the user's command again would not show to differ."""
    changed: set[str] = set()
    for name, _, value, _ in given:
        if name in flags.table.fields and not is_settled(value):  # so the user gave the field in its place
            changed.add(flags.table.fields[name])
        if name in ("nnodes", "node-rank"):
            changed.add("hosts")
    if server.hosts > 1:
        changed.add("hosts")
    if server.ranks_per_device > 1:  # a part of a chip is read as the whole of it
        changed.add("tp")
    if original.role != server.role:
        changed.add("role")
    return changed


def _reading(command: ShellCommand, server: PlannedServer) -> Record:
    """Return the scenario fields that a command is read as, and the further facts that flags follow."""
    scenario = server.scenario
    read = server_of(flags_of(command.written()))
    where = {name: getattr(scenario, name) for name in (*ModelRef.names(), "device", "set")}
    fields = fields_of_servers([read], {}, where)
    fields = {name: fields.get(name, spec.default) for name, spec in FIELDS.items() if name != "unmodelled"}
    offloaded_gib = read.offloaded_gib_per_device * server.pool.layout.devices_per_replica
    return fields | {
        "inner_replicas": read.inner_replicas,
        "has_adapters": bool(fields["lora_adapters"]),
        "speculates": bool(fields["speculative_tokens"]),
        "offloads": bool(offloaded_gib),
        "offloaded_gib": round(offloaded_gib, 1),
        "graph_mode": [
            fields[name] == 0 for name in ("max_cudagraph_capture_size", "max_prefill_graph_tokens")
        ],
    }


def _accepted(name: str, meant: Record, server: PlannedServer) -> Iterator[object]:
    """Our command spells some defaults out, which the user's need not do."""
    yield meant[name]
    if name == "max_model_len" and server.max_model_len < (server.pool.model.max_context or 0):
        return  # the engine's default would not fit
    if name == "memory_fraction" and server.scenario.reserved_memory_gb:
        return
    if name in FIELDS:
        yield getattr(server.scenario, name)


def _keeps_model(
    read: ReadCommand, original: ReadServer, server: PlannedServer, changes_weights: bool
) -> bool:
    """Return whether the user's checkpoint, perhaps a path on their server, is what was simulated."""
    scenario, named = server.scenario, original.fields.get("model")
    model = str(read.fields["model"] if named is None or is_on_the_server(named) else named)
    if (built_in_models.full_name(model) or model) != (
        built_in_models.full_name(scenario.model) or scenario.model
    ):
        return False
    stored = original.fields.get("weights")
    if stored and scenario.weights == stored and not scenario.activations:
        return True
    return is_settled(server.model) and not (changes_weights and stored and is_on_the_server(named))


def _merged(flags: Flags, given: list[Setting], planned: list[Setting], changed: set[str]) -> list[Setting]:
    """Return the user's settings, with ours for those that follow something that changed."""
    ours = {each.name: each for each in planned}
    merged = []
    for setting in given:
        if not flags.table.followed_by(setting.name) & changed:
            merged.append(setting)
        elif setting.name in ours and (updated := _updated(setting, ours[setting.name])):
            merged.append(updated)
    for setting in planned:
        followed = flags.table.followed_by(setting.name)
        is_there = any(f"{setting.name}.".startswith(f"{each.name}.") for each in merged)
        is_there |= any(flags.table.row(each.name).in_place_of == setting.name for each in merged)
        is_needed = followed & changed or not followed or setting.name == "model"
        if is_needed and not is_there and setting.name != "config":
            merged.append(_beside_its_kin(setting, merged, flags))
    if any(each.is_in_file for each in merged) and not any(each.name == "config" for each in merged):
        merged.append(ours["config"])
    return merged


def _updated(setting: Setting, new: Setting) -> Setting | None:
    """Return the user's setting with our value, in their spelling. None if that cannot hold the value."""
    if setting.is_typed and not new.is_typed:
        is_number = isinstance(new.value, str) and re.fullmatch(r"[0-9]+(\.[0-9]+)?", new.value)
        return setting._replace(value=json.loads(new.value) if is_number else new.value)
    if not setting.is_typed and new.value is True and "." not in setting.path[0]:
        return setting if setting.value is True and not setting.path[0].startswith("--no") else None
    if not setting.is_typed and new.is_typed:
        return setting._replace(value=_as_text(new.value))
    return setting._replace(value=new.value)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _beside_its_kin(setting: Setting, merged: list[Setting], flags: Flags) -> Setting:
    """Put a key into the user's own JSON for its flag, which a second such flag would replace."""
    flag, *keys = setting.path
    for kin in merged if keys else ():
        own_flag, dot, _ = kin.path[0].partition(".")
        if flags.name_of(own_flag) != flags.name_of(flag):
            continue
        if dot:  # as in --compilation-config.mode 3
            return setting._replace(path=(".".join([own_flag, *keys]),), value=_as_text(setting.value))
        return setting._replace(path=(own_flag, *keys), is_in_file=kin.is_in_file)
    return setting


def _environment(original: ReadServer, server: PlannedServer, ours: ShellCommand) -> dict[str, str]:
    """The user's variables win over ours, unless they are for another pool or another number of devices."""
    assert original.written
    kept = {}
    for name, value in original.written.invocation.environment.items():
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):  # a manifest's name that no shell can set
            continue
        if original.role != server.role and name in ours.environment:
            continue
        if VISIBLE_DEVICES.fullmatch(name) and is_settled(value):
            spare = value.count(",") + 1 - server.devices
            if spare < 0 or (spare > 0 and name in ours.environment):
                continue
        if name == "NCCL_P2P_DISABLE" and (value == "1") != server.scenario.disable_p2p:
            continue
        if name == server.table.aiter.variable and name in ours.environment:
            continue
        kept[name] = value
    return kept | {name: str(value) for name, value in ours.environment.items() if name not in kept}


def _summary(given: list[Setting], merged: list[Setting]) -> str:
    differing = [each for each in [*given, *merged] if (each in given) != (each in merged)]
    names = dict.fromkeys(each.name.partition(".")[0] for each in differing)
    return f"your command, with changes to {', '.join(names)}" if names else "your command"
